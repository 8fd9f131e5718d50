/** Made by the build's `serverModule`. */
declare module '#robotsmith' {
  export const source: import('robotsmith/internal/runtime').ResponderSource
  export const options: { trustProxy?: boolean }
}

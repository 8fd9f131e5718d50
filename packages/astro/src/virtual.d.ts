/** Made by server-module.ts. */
declare module 'virtual:robotsmith' {
  export const respond: import('robotsmith').Handler
  export const isNoindex: import('robotsmith/internal/request').NoindexTest
}

import type { Jiti } from 'jiti'

/** Runs a module of the user's project, in TypeScript or JavaScript, and gives its exports. */
export async function importModule(file: string): Promise<Record<string, unknown>> {
  return (await loaderFor(file)).import(file)
}

async function loaderFor(file: string): Promise<Jiti> {
  const { createJiti } = await import('jiti')
  const options = {
    moduleCache: false,
    interopDefault: false,
    nativeModules: ['robotsmith'],
    jsx: true,
    // A marker for Next's bundler, which throws anywhere else.
    virtualModules: { 'server-only': {} },
  }
  try {
    return createJiti(file, { ...options, tsconfigPaths: true })
  } catch {
    // A tsconfig may extend a file that its framework has yet to generate, as SvelteKit's does.
    return createJiti(file, options)
  }
}

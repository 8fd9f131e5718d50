/** The variables from before Next copied the `.env` files in. A server that isn't Next's own can't tell. */
export function envBeforeDotenv(root?: string): Record<string, string | undefined> | undefined {
  try {
    // Not an import: a bundler would make a copy of the module, which knows nothing.
    const { createRequire } = process.getBuiltinModule('node:module')
    const next = createRequire(`${root ?? process.cwd()}/`).resolve('next/package.json')
    return createRequire(next)('@next/env').initialEnv
  } catch {
    return undefined
  }
}

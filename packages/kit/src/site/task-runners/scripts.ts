// Reads which of a package's scripts run which, for where no process can be asked.

export type Scripts = Record<string, string>

/** The commands that take a script's name, as in `npm run build`, `node --run build` and `pnpm build`. */
const RUNS_SCRIPTS = /^(run|--run|run-script|run-[sp]|npm-run-all|pnpm|yarn|bun)$/

/** The words of each command in a script. */
export const commandsIn = (script: string): string[][] =>
  script.split(/[&|;]+/).map((command) => command.split(/[\s"']+/).filter(Boolean))

function runs(words: string[], name: string): boolean {
  const runner = words.findIndex((word) => RUNS_SCRIPTS.test(word))
  return runner >= 0 && words.includes(name, runner + 1)
}

/** These scripts, and every script that runs one of them, however indirectly. */
export function withCallers(scripts: Scripts, names: string[]): string[] {
  const found = new Set(names)
  for (const name of found)
    for (const [caller, script] of Object.entries(scripts)) {
      const isHook = name === `pre${caller}` || name === `post${caller}`
      if (isHook || commandsIn(String(script)).some((words) => runs(words, name))) found.add(caller)
    }
  return [...found]
}

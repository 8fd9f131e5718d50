import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { createInterface } from 'node:readline/promises'
import { listSome, printable } from '@robotsmith/core/diagnostics'
import { configFilesIn } from '@robotsmith/kit/load/find-config'
import type { Command } from '../command.js'
import type { Answers } from '../init/deployment.js'
import { enlist, type Formatter, findFormatters, format } from '../init/formatters.js'
import type { InitPlan } from '../init/plan.js'
import { starterSettings } from '../init/starter.js'
import { changedLines, type Edit, type Step, type Task, withReason } from '../init/step.js'
import { paint, print, printDiagnostics, printJson, tell } from '../terminal.js'
import { writeNew } from './import.js'

type Consent = 'given' | 'ask' | 'none'

export const command: Command = {
  takes: '',
  arity: [0, 0],
  about: 'Write a config from what makes your robots.txt today, and add the adapter.',
  options: ['yes', 'json'],
  example: '--yes',
  async run(_, { yes, json }) {
    const [existing] = configFilesIn('.')
    const canAsk = process.stdin.isTTY && process.stderr.isTTY && !json
    // The help loads every command, and has no use for the parser.
    const planned = await (await import('../init/plan.js')).plan(
      existing,
      canAsk && !yes ? askAboutDeployment : undefined,
    )
    const { file, source, from, isRefused, framework, lines, steps } = planned
    writeConfig(planned)
    const formatters = findFormatters(source ? [file] : [])

    const withoutYes = canAsk ? 'ask' : 'none'
    const consent: Consent = yes ? 'given' : withoutYes
    const { changed, left } = await takeSteps(steps, consent, formatters)
    const todo = [...left, ...format(formatters), ...planned.tasks]

    if (json) printJson({ file: isRefused ? undefined : file, from, framework, lines, changed, todo })
    else printTasks(todo)
    if (consent === 'none' && steps.some(({ edit }) => edit))
      tell('\nRun "npx robotsmith init --yes" to have the lines added for you.')
    if (isRefused) return 1
    return !source && consent === 'none' ? 2 : 0
  },
}

function writeConfig({ file, source, from, isRefused, diagnostics = [], owners }: InitPlan): void {
  if (source) writeNew(file, source)
  printDiagnostics(diagnostics, from, process.stderr)

  const unread = owners.length > 0 ? ` It does NOT have the rules of ${listSome(owners)}.` : ''
  if (isRefused) tell('No config was written, and nothing was changed.')
  else if (source && from) tell(printable(`Wrote ${file} from ${from}.`))
  else if (source) tell(printable(`Wrote ${file}, which allows everything.${unread}`))
  else if (starterSettings(file)) tell(printable(`${file} still allows everything.${unread}`))
  else tell(`${file} exists, and is left as it is.`)
}

async function takeSteps(
  steps: Step[],
  consent: Consent,
  formatters: Formatter[],
): Promise<{ changed: string[]; left: Task[] }> {
  const changed: string[] = []
  const left: Task[] = []
  let isAsking = consent === 'ask'
  for (const { edit, byHand } of steps) {
    const answer = edit && isAsking ? await ask(edit) : undefined
    if (answer === 'stop') isAsking = false
    if (!edit || (consent !== 'given' && answer !== 'yes')) {
      left.push(byHand)
      continue
    }
    try {
      const isNew = edit.before === undefined
      enlist(formatters, edit.file, isNew)
      mkdirSync(dirname(edit.file), { recursive: true })
      writeFileSync(edit.file, edit.after, { flag: isNew ? 'wx' : 'w' })
      changed.push(edit.file)
      if (consent === 'given') showEdit(`${isNew ? 'Wrote' : 'Changed'} ${edit.file}:`, edit)
    } catch (error) {
      left.push(withReason(byHand, error))
    }
  }
  return { changed, left }
}

function showEdit(title: string, edit: Edit): void {
  tell(`\n${printable(title)}`)
  for (const line of changedLines(edit))
    tell(`  ${paint(line.startsWith('+') ? 'green' : 'red', printable(line.replaceAll('\t', '  ')), process.stderr)}`)
}

/** Ctrl+C and Ctrl+D give no answer. */
async function answerTo(question: string): Promise<string | undefined> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  const closed = new Promise<undefined>((done) => terminal.once('close', () => done(undefined)))
  const answer = await Promise.race([terminal.question(question), closed]).catch(() => undefined)
  terminal.close()
  return answer?.trim()
}

async function ask(edit: Edit): Promise<'yes' | 'no' | 'stop'> {
  showEdit(`This would change ${edit.file}:`, edit)
  const answer = await answerTo('Make this change? [Y/n] ')
  if (answer === undefined) return 'stop'
  return /^(y|yes)?$/i.test(answer) ? 'yes' : 'no'
}

/** A wrong branch would close the live site, so there is no default, and a "y" typed from habit is no answer. */
async function askBranch(): Promise<string | undefined> {
  const answer = await answerTo('Which git branch is your live site built from? Press Enter to skip: ')
  if (!answer || !/^(y|yes|n|no)$|[\s~^:?*[\\'"]/i.test(answer)) return answer || undefined
  tell("That is not a branch's name.")
  return askBranch()
}

async function askAboutDeployment(needsBranch: boolean): Promise<Answers> {
  const branch = needsBranch ? await askBranch() : undefined
  const answer = await answerTo(
    'Do you deploy a staging site yourself, apart from the previews of your platform? [y/N] ',
  )
  return { branch, hasStaging: answer === undefined ? undefined : /^y(es)?$/i.test(answer) }
}

function printTasks(tasks: Task[]): void {
  print(tasks.length > 0 ? '\nLeft to do:' : '\nNothing is left to do. Your build makes /robots.txt.')
  for (const [index, { text, lines = [] }] of tasks.entries()) {
    print(`\n${index + 1}. ${printable(text)}`)
    if (lines.length > 0) print(`\n${lines.map((line) => `     ${printable(line)}`).join('\n')}`)
  }
}

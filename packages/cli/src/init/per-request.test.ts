import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { perRequestTasks } from './per-request.js'

// An `app` folder in the root would make Next ignore `src/pages`.
test.each([
  ['app', 'app', '../../robots.config'],
  ['pages', 'app', '../../robots.config'],
  ['src/app', 'src/app', '../../../robots.config'],
  ['src/pages', 'src/app', '../../../robots.config'],
])('with its routes in %s, Next gets the new one in %s', (routes, folder, config) => {
  const [here, root] = [process.cwd(), mkdtempSync(join(tmpdir(), 'robotsmith-'))]
  process.chdir(root)
  onTestFinished(() => {
    process.chdir(here)
    rmSync(root, { recursive: true })
  })
  const name = `${routes}/robots.txt.js`
  mkdirSync(routes, { recursive: true })
  writeFileSync(name, 'process.env.SITE')

  const [task] = perRequestTasks([{ name, retire: '', isCode: true }], 'next')
  expect(task.text).toContain(`in ${join(folder)}/robots.txt/route.js`)
  expect(task.lines).toContain(`import config from '${config}'`)
})

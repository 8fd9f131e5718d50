// Lists the names of https://github.com/ai-robots-txt/ai.robots.txt that the registry lacks for no stated reason.
// Run `npm run prepare`, then `node scripts/missing-crawlers.js path/to/robots.json`. It exits 1 if there are any.
import { readFileSync } from 'node:fs'
import { crawlers } from 'robotsmith'

const LEFT_OUT = {
  'a common word or name': ['Code', 'Cursor', 'Devin', 'nbot', 'Operator', 'Spider', 'YaK'],
  'also the name of an app that people use': [
    'BuddyBot',
    'GrokAppAndroid',
    'opencode',
    'QuillBot',
    'quillbot.com',
    'Trae',
  ],
  'a general tool, which anyone runs for any purpose': ['Lightpanda', 'Scrapy'],
  'a company or a product, and no token of its crawler': ['Awario', 'Bravebot', 'ChatGPT Agent', 'OpenAI'],
  "also the name of Exalead's search crawler": ['ExaBot'],
  'another spelling of a name that we have': ['CloudVertexBot', 'NotebookLM', 'Panscient', 'Terra Cotta'],
}

function namesIn(path) {
  const list = JSON.parse(readFileSync(path, 'utf8'))
  const entries = Object.values(list)
  if (Array.isArray(list) || entries.length === 0 || !entries.every((entry) => entry?.operator !== undefined))
    throw new Error('It is not an object that has a crawler under each name.')
  return Object.keys(list)
}

const withoutVersion = (name) => name.replace(/[/ ]\d[\d.]*$/, '')

try {
  const [path] = process.argv.slice(2)
  if (!path) throw new Error('Give its path as the argument.')
  const settled = [...crawlers.map(({ token }) => token), ...Object.values(LEFT_OUT).flat()]
  const isSettled = (name) => settled.some((other) => other.toLowerCase() === withoutVersion(name).toLowerCase())
  const missing = namesIn(path).filter((name) => !isSettled(name))
  // The names are others' text, and quoting keeps control characters from the terminal.
  for (const name of missing) console.log(JSON.stringify(name))
  console.error(missing.length > 0 ? 'Add each to the registry, or to LEFT_OUT in this script.' : 'No name is missing.')
  process.exitCode = missing.length > 0 ? 1 : 0
} catch (error) {
  console.error(`Could not read the robots.json of ai.robots.txt. ${error.message}`)
  process.exitCode = 2
}

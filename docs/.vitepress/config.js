import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import robots from 'robotsmith/vite'

const readme = readFileSync(new URL('../../README.md', import.meta.url), 'utf8')

/** Each row of the README's table of pages is a section of the sidebar. */
const sidebar = [...readme.split(/^## Docs$/m)[1].matchAll(/^\| (.+?) \| (\[.+)/gm)].map(([, text, links]) => ({
  text,
  items: [...links.matchAll(/\[(.+?)\]\((.+?)\)/g)].map(([, text, file]) => ({ text, link: `/${file}` })),
}))
sidebar[0].items.unshift({ text: 'Overview', link: '/README.md' })

const nav = [
  { text: 'Getting started', link: '/docs/getting-started.md' },
  { text: 'Recipes', link: '/docs/recipes.md' },
  { text: 'Config', link: '/docs/config.md' },
  { text: 'Troubleshooting', link: '/docs/troubleshooting.md' },
]

/** Makes a heading's anchor as GitHub does, so that one link works in both places. */
const slugify = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-')

/**
 * The home page moves from docs/ to the site's root, and VitePress doesn't adjust its links.
 * Write them as `../docs/page.md`, which also works in the repository.
 */
function fixHomeLinks(markdown) {
  const { normalizeLink } = markdown
  markdown.normalizeLink = (url) => normalizeLink(url.replace(/^\.\.\/docs\//, '/docs/'))
}

/** Gives each cell of a table its column's heading, which the theme shows on a phone. */
function labelCells(markdown) {
  markdown.core.ruler.push('label-cells', ({ tokens }) => {
    let headings = []
    let column = 0
    for (const [index, token] of tokens.entries()) {
      if (token.type === 'table_open') headings = []
      if (token.type === 'tr_open') column = 0
      if (token.type === 'th_open') headings.push(tokens[index + 1].children.map(({ content }) => content).join(''))
      if (token.type === 'td_open') token.attrSet('data-heading', headings[column++])
    }
  })
}

/** Marks inline code that has a long stretch without a space, so that the theme can break it in a table. */
function markLongCode(markdown) {
  markdown.core.ruler.push('mark-long-code', ({ tokens }) => {
    for (const token of tokens.flatMap(({ children }) => children ?? []))
      if (token.type === 'code_inline' && /[^ -]{28}/.test(token.content)) token.attrJoin('class', 'long')
  })
}

/** The changelog and the page for contributors would push the manual's own pages down. */
const search = {
  provider: 'local',
  options: {
    _render(source, page, markdown) {
      const html = markdown.render(source, page)
      return /^(CHANGELOG|CONTRIBUTING)/.test(page.relativePath) ? '' : html
    },
  },
}

export default {
  title: 'robotsmith',
  description: 'Generate robots.txt from a typed config, with the right file for each deployment.',
  head: [['link', { rel: 'icon', type: 'image/svg+xml', href: '/icon.svg' }]],
  // The site has the repository's layout, so the links between the README and docs/ need no change.
  srcDir: '..',
  srcExclude: ['!(docs)/**/*.md'],
  rewrites: { 'docs/index.md': 'index.md' },
  markdown: {
    anchor: { slugify },
    // The default dark theme's comments are too faint to read.
    theme: { light: 'github-light', dark: 'github-dark-default' },
    languageAlias: { robots: 'yaml' },
    config: (markdown) => markdown.use(fixHomeLinks).use(labelCells).use(markLongCode),
  },
  themeConfig: { logo: '/icon.svg', nav, sidebar, search },
  vite: { publicDir: fileURLToPath(new URL('../public', import.meta.url)), plugins: [robots()] },
}

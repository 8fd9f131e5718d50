import { readFileSync } from 'node:fs'
import robots from 'robotsmith/vite'

const readme = readFileSync(new URL('../../README.md', import.meta.url), 'utf8')

/** Each row of the README's table of pages is a section of the sidebar. */
const sidebar = [...readme.split(/^## Docs$/m)[1].matchAll(/^\| (.+?) \| (\[.+)/gm)].map(([, text, links]) => ({
  text,
  items: [...links.matchAll(/\[(.+?)\]\((.+?)\)/g)].map(([, text, file]) => ({ text, link: `/${file}` })),
}))

/** Makes a heading's anchor as GitHub does, so that one link works in both places. */
const slugify = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-')

export default {
  title: 'robotsmith',
  description: 'Generate robots.txt from a typed config, with the right file for each deployment.',
  // The site has the repository's layout, so the links between the README and docs/ need no change.
  srcDir: '..',
  srcExclude: ['!(docs)/**/*.md'],
  rewrites: { 'README.md': 'index.md' },
  markdown: {
    anchor: { slugify },
    languageAlias: { robots: 'yaml' },
    // VitePress doesn't apply its rewrites to links.
    config(markdown) {
      const { normalizeLink } = markdown
      markdown.normalizeLink = (url) => normalizeLink(url.replace(/^(\.\.\/)?README\.md/, '/index.md'))
    },
  },
  themeConfig: { sidebar, search: { provider: 'local' } },
  vite: { plugins: [robots()] },
}

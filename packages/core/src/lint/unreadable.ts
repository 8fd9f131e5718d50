import { type Diagnostic, mistake } from '../diagnostics/diagnostic.js'

/** The one thing to say of a text that is no robots.txt at all. */
export function whyUnreadable(text: string): Diagnostic | undefined {
  const start = text.slice(0, 2000)
  if (start.split('\0').length > 1 + start.length / 8 || start.startsWith('\ufffd\ufffd'))
    return mistake(
      'file-encoding',
      'The file is UTF-16 or binary, and crawlers read only UTF-8, so they see no rules in it.',
      'Save it as UTF-8.',
      { line: 1 },
    )
  if (/^\s*<(!doctype|!--.*?<(!doctype|html)|\?xml|html|head|body|meta|script|title|div|h1|pre)/is.test(start))
    return mistake(
      'web-page',
      'This is an HTML page, not a robots.txt, so crawlers see no rules in it.',
      'Serve the file itself at /robots.txt. A catch-all route, a login or an error page may be answering instead.',
      { line: 1 },
    )
  if (start.startsWith('{\\rtf'))
    return mistake(
      'file-encoding',
      'The file is rich text, whose formatting crawlers would read as part of the rules.',
      'Save it as plain text in UTF-8.',
      { line: 1 },
    )
  return undefined
}

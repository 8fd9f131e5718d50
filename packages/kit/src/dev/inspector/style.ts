import { Html } from './html.js'

export const STYLE = new Html(`
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f6f4, #121316); --card: light-dark(#fff, #1b1d21); --line: light-dark(#e2e2de, #2e3138);
  --text: light-dark(#1b1c1f, #e8e9ec); --quiet: light-dark(#5f636b, #a0a5b0); --accent: light-dark(#2b50c8, #9db4ff);
  --good: light-dark(#14663a, #7ddba3); --bad: light-dark(#ab2323, #ffa199); --warn: light-dark(#7a5200, #f2c665);
  --mono: 13px/1.6 ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace;
  scroll-padding-top: var(--notice, 0);
}
* { box-sizing: border-box; }
body { max-width: 1280px; margin: 0 auto; padding: 24px clamp(12px, 3vw, 32px) 48px; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, "Liberation Sans", sans-serif; overflow-wrap: anywhere; }
a { color: var(--accent); }
code, textarea, .file { font: var(--mono); }
small, .note, label { color: var(--quiet); font-size: 13px; font-weight: 400; }
h1, p, ul, dl, dd { margin: 0; }
ul, ol { padding: 0; list-style: none; }
nav, section, #notices p, #waiting { border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
header { display: flex; flex-wrap: wrap; gap: 12px 24px; align-items: center; justify-content: space-between; margin-bottom: 20px; }
h1 { font-size: 20px; letter-spacing: -.01em; }
h1 span { color: var(--quiet); font-weight: 400; }
h2 { display: flex; justify-content: space-between; align-items: baseline; margin: 0 0 14px; font-size: 15px; }
h2 a { font-size: 13px; font-weight: 400; }
nav { display: flex; flex-wrap: wrap; gap: 2px; padding: 3px; }
nav a { padding: 5px 12px; border-radius: 7px; color: var(--text); font-size: 14px; text-decoration: none; }
nav a:hover { background: var(--page); }
nav a[aria-current] { background: var(--text); color: var(--card); }
nav small { color: inherit; opacity: .75; font-size: 12px; }
main { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 16px; align-items: start; }
main > div { display: grid; grid-template-columns: minmax(0, 1fr); gap: 16px; }
section { padding: 18px 20px; border-radius: 12px; }
#notices { position: sticky; top: 0; z-index: 2; }
#notices p { max-height: 30vh; margin-bottom: 12px; padding: 10px 14px; overflow: auto; border-color: var(--bad); background: color-mix(in srgb, var(--bad) 10%, var(--card)); font-size: 14px; }
:is(nav, #failure, #problems, #grid):empty, .failed :is(#stale, main [data-live]) { display: none; }
[aria-busy="true"] [data-live] { opacity: .4; transition: opacity 0s .3s; }
#waiting { position: fixed; bottom: 24px; left: 50%; z-index: 3; translate: -50%; width: max-content; max-width: 94vw; padding: 10px 14px; border-color: var(--warn); font-size: 14px; visibility: hidden; }
[aria-busy="true"] #waiting { visibility: visible; transition: visibility 0s .6s; }
tbody :is(a, button, summary) { scroll-margin: 56px 0 8px; }
#verdicts > p { margin-top: 12px; font-size: 13px; }
#problems, #grid, .urls { grid-column: 1 / -1; }
form { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 12px; align-items: end; }
label { display: grid; gap: 4px; }
input, textarea { width: 100%; padding: 8px 10px; border: 1px solid light-dark(#b9bbc0, #50555f); border-radius: 8px; background: transparent; color: var(--text); resize: vertical; }
input, button { font: inherit; font-size: 14px; }
form button { padding: 9px 20px; border: 0; border-radius: 8px; background: var(--text); color: var(--card); font-weight: 600; }
.verdicts li, .problems li { display: grid; grid-template-columns: 72px minmax(0, 1fr); gap: 0 12px; align-items: baseline; margin-top: 12px; padding-top: 12px; border-top: 1px solid var(--line); }
.verdicts small, .verdicts .note, .problems .note { grid-column: 2; }
.problems { margin-top: 8px; }
.badge { display: inline-block; min-width: 44px; padding: 1px 8px; border-radius: 6px; background: color-mix(in srgb, currentColor 12%, transparent); font-size: 12px; font-weight: 600; line-height: 20px; text-align: center; white-space: nowrap; }
.allowed, .gains { color: var(--good); }
.blocked, .error, .loses, .changes strong { color: var(--bad); }
.mixed, .warning, .added, .removed { color: var(--warn); }
.info { color: var(--accent); }
.file { position: relative; max-height: max(70vh, 480px); margin: 0 -20px -10px; padding-bottom: 8px; overflow: auto; counter-reset: line; }
.file li { position: relative; min-height: 1.6em; padding: 0 20px 0 56px; counter-increment: line; white-space: pre-wrap; }
.file li::before { content: counter(line); position: absolute; left: 0; width: 42px; color: var(--quiet); font-size: 11px; line-height: 21px; text-align: right; }
.file span { color: var(--quiet); }
.file li:has(mark), .file li:target, .file li:focus { background: color-mix(in srgb, var(--accent) 14%, transparent); box-shadow: inset 3px 0 var(--accent); }
.file mark, .file mark span { background: none; color: var(--text); font-weight: 700; }
.file:focus-visible { outline-offset: -2px; }
.changes { font-size: 14px; }
.changes dt:not(:first-child) { margin-top: 12px; }
.changes span { display: inline-block; width: 64px; font-size: 13px; }
summary, button { cursor: pointer; }
details p { margin: 4px 0 0 14px; }
.names .note, #grid > p { margin-bottom: 8px; }
#grid > p a { margin-left: 8px; }
table { width: 100%; border-spacing: 0; table-layout: fixed; font-size: 14px; }
th, td { padding: 6px 2px; border-bottom: 1px solid var(--line); font-weight: 400; text-align: center; }
thead th { position: sticky; top: var(--notice, 0); z-index: 1; background: var(--card); color: var(--quiet); font-size: 12px; line-height: 1.3; vertical-align: bottom; }
tr > :first-child { width: 28%; text-align: left; }
td .badge { padding: 1px 6px; }
th button { display: flex; align-items: baseline; width: 100%; padding: 2px 0 2px 4px; border: 0; background: none; color: inherit; text-align: left; outline-offset: -2px; user-select: text; }
th button::before { content: ""; flex: none; width: 6px; height: 6px; margin-right: 10px; border: solid var(--quiet); border-width: 0 1.5px 1.5px 0; rotate: -45deg; translate: 0 -1px; }
th button[aria-expanded="true"]::before { rotate: 45deg; }
tr.names { display: none; font-size: 13px; }
tr.names td { padding: 10px 0 2px 20px; }
tbody:has([aria-expanded="true"]) .names { display: table-row; }
@media (max-width: 1000px) {
  table, tbody, tr.names td { display: block; }
  thead, td.like-rest { display: none; }
  tbody { padding: 6px 0; border-top: 1px solid var(--line); }
  tr, tbody:has([aria-expanded="true"]) .names { display: flex; flex-wrap: wrap; gap: 2px 12px; padding-left: 20px; }
  th, td, tr.names td { padding: 0; border: 0; }
  tr > :first-child { width: 100%; }
  tr > th:first-child { width: calc(100% + 20px); margin-left: -20px; }
  tr.names td { padding-top: 8px; }
  td[data-label]::before { content: attr(data-label) " "; color: var(--quiet); font-size: 13px; }
}
@media (max-width: 860px) {
  main { grid-template-columns: minmax(0, 1fr); }
  section { padding: 14px; }
  .file { margin-inline: -14px; }
}`)

import { Html } from './html.js'
import { LONGEST_QUERY } from './view.js'

/** The page works as a plain form. This keeps its `data-live` parts in step with the form and the config. */
export const SCRIPT = new Html(`
const form = document.forms[0]
const byId = (id) => document.getElementById(id)
const parts = (page) => [...page.querySelectorAll('[data-live]')]
const shown = new Map(parts(document).map((part) => [part.id, part.innerHTML]))
const formState = () => new URLSearchParams(new FormData(form))
let asking, typing, events, reconnecting, restoreFocus, answered

function saveAddress(method) {
  const query = String(formState())
  history[method](null, '', (query.length > ${LONGEST_QUERY} ? '?#' : '?') + query)
}

function restoreForm() {
  const saved = new URLSearchParams(location.hash.includes('=') ? location.hash.slice(1) : location.search)
  for (const field of form.elements) if (saved.has(field.name)) field.value = saved.getAll(field.name).join('\\n')
}

function markBusy() {
  asking?.abort()
  document.body.ariaBusy = 'true'
}

function refresh() {
  markBusy()
  return (answered = ask())
}

// The config runs every few seconds, and mostly changes nothing. So the page isn't dimmed, and a slow answer isn't given up.
async function refreshQuietly() {
  await answered
  answered = ask()
}

async function ask() {
  asking?.abort()
  const { signal } = (asking = new AbortController())
  let page
  let failure = ''
  try {
    const response = await fetch(location.pathname, { method: 'POST', body: formState(), signal })
    const text = await response.text()
    page = new DOMParser().parseFromString(text, 'text/html')
    if (!response.ok || !page.getElementById('verdicts')) failure = response.status === 413 ? text : 'The dev server did not send the inspector (status ' + response.status + '). See its output.'
  } catch {
    failure = 'The dev server does not answer. Start it again, and this page will update by itself.'
  }
  if (signal.aborted) return
  const wasFailed = document.body.matches('.failed')
  // A failure hides the answers, which takes the focus from them until they are back.
  if (!wasFailed || document.activeElement !== document.body) restoreFocus = keepFocus()
  const isChanged = !failure && show(page)
  byId('failure').textContent = failure
  document.body.classList.toggle('failed', failure !== '')
  document.body.ariaBusy = 'false'
  measureNotices()
  if (isChanged || (wasFailed && !failure)) restoreFocus()
}

// Gives a function that finds what stands in an element's place after an update, or else the nearest thing like it.
function trackElement(element) {
  const alikeIn = (holder) => [holder, ...holder.querySelectorAll('*')].filter(({ tagName }) => tagName === element.tagName)
  const places = []
  for (let holder = element.closest('[id]'); holder; holder = holder.parentElement.closest('[id]'))
    places.push([holder.id, alikeIn(holder).indexOf(element)])
  return () => {
    if (element.isConnected) return element
    const [id, index] = places.find(([id]) => byId(id))
    const alike = alikeIn(byId(id))
    return [alike[index] ?? alike.at(-1), byId(id)].find((each) => each?.checkVisibility())
  }
}

function keepFocus() {
  const find = trackElement(document.activeElement)
  const { top, bottom } = document.activeElement.getBoundingClientRect()
  return () => {
    const target = find()
    if (!target || target === document.body) return
    focusOn(target)
    if (target.closest('#grid table') && bottom > 0 && top < innerHeight) target.scrollIntoView({ block: 'nearest' })
  }
}

function focusOn(target) {
  if (!target.matches('a, button, input, textarea, summary, [tabindex]')) target.tabIndex = -1
  target.focus({ preventScroll: true })
}

function measureNotices() {
  document.documentElement.style.setProperty('--notice', byId('notices').offsetHeight + 'px')
}

function show(page) {
  const changed = parts(page).filter((part) => shown.get(part.id) !== part.innerHTML)
  if (changed.length === 0) return false
  const unfolded = [...document.querySelectorAll('details[open]')].map(trackElement)
  const opened = [...document.querySelectorAll('[aria-expanded="true"]')].map(({ id }) => id)
  const scrolled = byId('lines')?.scrollTop ?? 0
  for (const part of changed) {
    shown.set(part.id, part.innerHTML)
    byId(part.id).replaceChildren(...part.childNodes)
  }
  for (const id of opened) byId(id)?.setAttribute('aria-expanded', 'true')
  for (const find of unfolded) find()?.closest('details')?.setAttribute('open', '')
  byId('lines')?.scrollTo(0, scrolled)
  if (changed.some(({ id }) => id === 'verdicts')) showDecidingLine()
  return true
}

function showDecidingLine() {
  const line = document.querySelector('.file li:has(mark)')
  line?.parentElement.scrollTo(0, line.offsetTop - line.parentElement.clientHeight / 2)
}

function test(event) {
  event.preventDefault()
  markBusy()
  clearTimeout(typing)
  typing = setTimeout(() => {
    saveAddress('replaceState')
    refresh()
  }, event.type === 'input' ? 200 : 0)
}

function follow(event) {
  const button = event.target.closest('[aria-expanded]')
  button?.setAttribute('aria-expanded', button.ariaExpanded === 'false')
  const link = event.target.closest('a')
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return
  saveAddress('replaceState')
  if (link.dataset.field) {
    event.preventDefault()
    form.elements[link.dataset.field].value = link.dataset.value
    saveAddress('pushState')
    refresh()
  } else if (link.getAttribute('href').startsWith('#')) {
    // The address holds the test, so a jump within the page leaves it alone.
    event.preventDefault()
    const target = byId(link.hash.slice(1))
    focusOn(target)
    target.scrollIntoView({ block: target.matches('li') ? 'center' : 'start' })
  }
}

// A browser has six connections for a server, so a hidden tab gives its own back.
function listen() {
  clearTimeout(reconnecting)
  events?.close()
  if (document.hidden) return
  events = new EventSource(location.pathname + '?events')
  events.onmessage = ({ data }) => (data === 'edited' ? refresh() : refreshQuietly())
  events.onerror = async () => {
    events.close()
    await refresh()
    reconnecting = setTimeout(listen, 1000)
  }
}

if (location.hash.includes('=')) {
  restoreForm()
  markBusy()
}
showDecidingLine()
listen()
new ResizeObserver(measureNotices).observe(byId('notices'))
addEventListener('input', test)
addEventListener('submit', test)
addEventListener('click', follow)
addEventListener('popstate', () => {
  restoreForm()
  refresh()
})
document.addEventListener('visibilitychange', listen)`)

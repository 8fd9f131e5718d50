import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
)

/** The machine's own Chromium, if it has one. */
export const browserPath = process.env.CHROMIUM ?? onPath.find(existsSync)

export const launch = () =>
  chromium.launch({
    executablePath: browserPath,
    args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  })

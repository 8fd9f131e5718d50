import { parentPort, workerData } from 'node:worker_threads'
import { beforeDeadline } from '@robotsmith/kit/load/unfinished'
import { textMadeBy } from './next-sources.js'

parentPort?.postMessage(await beforeDeadline(textMadeBy(workerData)))

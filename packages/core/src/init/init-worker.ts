import { parentPort, workerData } from 'node:worker_threads'
import { beforeDeadline } from '../load/unfinished.js'
import { type SourceKind, TEXT_OF } from './next-sources.js'

const { kind, file }: { kind: SourceKind; file: string } = workerData
parentPort?.postMessage(await beforeDeadline(TEXT_OF[kind](file)))

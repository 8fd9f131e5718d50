import robots from 'robotsmith/vite'
import { defineConfig } from 'vite'

export default defineConfig({ plugins: [robots()] })

// For an adapter's server that compiles the config itself. It is exported as robotsmith/internal/serve, and is no
// public interface.
export { fromConfig, type Handover } from './from-config.js'

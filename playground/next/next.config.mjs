import { withRobots } from 'robotsmith/next'

export default withRobots({ agentRules: false, experimental: { agentUpgrade: false } })

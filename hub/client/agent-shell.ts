/** Variables that a harness sets for the commands its agent runs. */
const MARKS = ['CLAUDECODE', 'CLAUDE_CODE_SESSION_ID', 'CODEX_THREAD_ID', 'GEMINI_CLI', 'OPENCODE'];

/** The variable that shows this to be an agent's shell, if it is one. */
export function agentShellMark(): string | undefined {
  return MARKS.find((name) => process.env[name]);
}

/** This process's environment without what belongs to one window, such as its socket, for a program that outlives it. */
export function withoutWindow(): NodeJS.ProcessEnv {
  const ofWindow =
    /^(CLAUDE_CODE_|CLAUDE_PROJECT_DIR$|CLAUDE_PID$|BELFRY_AS$|CODEX_SANDBOX|ELECTRON_RUN_AS_NODE$)/;
  const kept = Object.entries(process.env).filter(([name]) => !MARKS.includes(name) && !ofWindow.test(name));
  return Object.fromEntries(kept);
}

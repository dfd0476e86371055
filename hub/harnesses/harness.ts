import type { ActivityReport } from '../contract/companion/activity.ts';
import type { AgentSession } from '../contract/companion/seats.ts';
import type { Observing } from './observing.ts';
import type { CreateFollower, InterfaceCheck } from './following.ts';
import type { ServePlugin } from './plugin-link.ts';
import type { HarnessSetup } from './setup/registrations.ts';
import type { TokenReader } from './token-reader.ts';
import type { Starter } from './starting.ts';

export type Environment = NodeJS.ProcessEnv;

/** What a tool tells of one of its sessions. A field named `<id>_…` is the tool's own, and comes back to `wake.queue`. */
export type SessionDetails = Omit<AgentSession, 'harness'>;

/**
 * The adapter of one coding tool. What a tool cannot do is left out, and the rest of Belfry asks for
 * the ability, never for the tool. Every command loads the adapters, so they import no package.
 */
export interface Harness {
  /** Stored with its agents and written into its hooks, so it never changes. */
  id: string;
  name: string;
  /** The last part of its agents' handles, as in `shop-claude`. */
  shortName: string;
  /** The tool counts as installed if this program is found. */
  program: string;
  /** The package that installs it, for someone who has no coding tool yet. */
  npmPackage: string;
  /** Where its own installer puts the program, under the home. */
  installFolder?: string;
  variables: {
    /** Set for the commands that its agent runs. Any one of them marks an agent's shell. */
    shell: string[];
    /** The others that belong to one window, and are kept from a program that outlives it. */
    window?: RegExp;
    /** Those that move its settings. */
    settings: string[];
  };
  /** Loaded when needed, since it brings in the parsers of settings files. */
  loadSetup: () => Promise<HarnessSetup>;
  /** Set if the tool has a background mode in which Belfry can start its agents. */
  loadStarter?: () => Promise<Starter>;
  /** Raised from 1 whenever a release registers more, so that the user is offered the update. */
  setupVersion?: number;
  mcp: McpClient;
  shell?: {
    session: () => SessionDetails;
    /** Its shells may also carry the variables of another tool, which then do not count. */
    inheritsFromOthers?: boolean;
  };
  /** Reads what a hook is given on stdin. Undefined for an event that Belfry has no use for. */
  readHook?: (input: unknown) => HookEvent | undefined;
  /** For a tool whose sessions the hub asks about itself. Loaded with the first that opens. */
  loadFollower?: () => Promise<CreateFollower>;
  /** For a tool whose plugin runs `belfry hook ID` for as long as its window is open. */
  loadPlugin?: () => Promise<ServePlugin>;
  /** For `doctor`, given the environment of the user's terminal and the tool's program. */
  check?: (env: Environment, program: string) => Promise<InterfaceCheck | undefined>;
  wake?: Waking;
  observing?: Observing;
  /** For a tool whose sessions report a transcript. */
  loadTokenReader?: () => Promise<TokenReader>;
  /** Set if a window with several dialogs open may not say which of them has been answered there. */
  queuesDialogs?: true;
}

interface McpClient {
  /** The name that it gives an MCP server. */
  name: string;
  /**
   * The session behind a request, or undefined while the tool has not said. `connection` names the
   * session by this MCP server, and is what a tool without this function gets.
   */
  session?: (meta: Record<string, unknown>, connection: SessionDetails) => SessionDetails | undefined;
  /** The most seconds that a tool call may block, if the client gives up on slow ones. */
  longestWait?: number;
  /** The `_meta` that keeps a tool in the model's context, if the client otherwise loads tools on demand. */
  alwaysLoaded?: Record<string, unknown>;
}

export type HookEvent = { folder: string; session: SessionDetails; report?: ActivityReport } & (
  | { kind: 'session_started' }
  | { kind: 'turn_changed' | 'turn_ended' }
  | { kind: 'session_ended'; clearing: boolean }
);

/** Gives a notice to a window. Resolves to the problem if it surely did not arrive, and otherwise to null. */
export type Deliver = (notice: string) => Promise<string | null>;

/** The ways in which a notice can reach an idle window. A session names its own in `adapter`. */
interface Waking {
  /** The window's own MCP server delivers it. Undefined if this process's window has no socket. */
  socket?: () => Deliver | undefined;
  /** Its plugin delivers it, and listens for it as `socket`. */
  plugin?: true;
  /** A hook blocks until there is a notice, prints it to stderr, and exits with this code. */
  hook?: { exitCode: number; windowPid: () => number };
  /** The hub runs the tool's program. The first argument names the command in errors. */
  queue?: (wake: { conversation: string; notice: string; data: Record<string, string> }) => {
    args: [string, ...string[]];
    env: Environment;
  };
}

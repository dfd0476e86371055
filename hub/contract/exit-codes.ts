/** What the `belfry` command's exit code says, when it is not 0. */
export const EXIT = {
  /** The hub refused, or something failed. */
  failed: 1,
  /** The command or its input is wrong. */
  usage: 2,
  /** The hub could be neither found nor started. */
  noHub: 3,
  /** `wait` ran out of time. */
  noMail: 4,
  /** Another hub has the data folder. */
  folderInUse: 5,
  /** `call` sent nothing: the request waits for a steward. */
  pending: 6,
} as const;

// What a person is told about anything that was thrown. Only Belfry's own words are shown: a library's message is for the log.

/** An error whose message was written for the person who will read it. A plain `Error` is a fault in the program. */
export class ExplainedError extends Error {
  declare message: string;
}

/** By the `code` or the `name` that the system, SQLite, TLS or the browser gives an error. */
const CAUSES: [kinds: RegExp, cause: string][] = [
  [/^(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR_SHMSIZE|QuotaExceededError)$/, 'the disk is full'],
  [/^(EACCES|EPERM|NotAllowedError|SecurityError)$/, 'permission was denied'],
  [/^(EROFS|SQLITE_READONLY)/, 'the disk or the file is read-only'],
  [/^(ENOENT|NotFoundError)$/, 'there is no such file or folder'],
  [/^EISDIR$/, 'a folder stands where a file is needed'],
  [/^ENOTDIR$/, 'a file stands where a folder is needed'],
  [/^(EEXIST|ENOTEMPTY)$/, 'something of that name exists already'],
  [/^ENAMETOOLONG$/, 'the name is too long'],
  [/^ELOOP$/, 'a link leads back to itself'],
  [/^EFBIG$/, 'a file has grown larger than the system allows'],
  [/^(EBUSY|SQLITE_BUSY|SQLITE_LOCKED)/, 'another program is using the file'],
  [/^(EMFILE|ENFILE)$/, 'too many files are open'],
  [/^(ENOMEM|SQLITE_NOMEM)$/, 'the computer is out of memory'],
  [/^(EIO|SQLITE_IOERR|NotReadableError)/, 'the disk could not be read or written'],
  [/^SQLITE_CANTOPEN/, 'the database file cannot be opened'],
  [/^SQLITE_CORRUPT/, 'the database is malformed'],
  [/^SQLITE_NOTADB$/, 'the file is not a database'],
  [/^ECONNREFUSED$/, 'nothing listens there'],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_PRX_CONN)$/, 'the connection broke'],
  [/^(EHOSTUNREACH|ENETUNREACH)$/, 'the network does not reach that address'],
  [/^ENOTFOUND$/, 'its name was not found'],
  [/^EAI_AGAIN$/, 'its name could not be looked up'],
  [/^UND_ERR_CONNECT_TIMEOUT$/, 'connecting timed out'],
  [/^(ETIMEDOUT|TimeoutError)$/, 'no answer came in time'],
  [/^(ABORT_ERR|AbortError)$/, 'it was cancelled'],
  [/^CERT_HAS_EXPIRED$/, 'its certificate has expired'],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, 'its certificate is for another name'],
  [/SELF_SIGNED|^UNABLE_TO_(VERIFY|GET_ISSUER)/, 'this computer does not trust its certificate'],
];

function kindOf(error: unknown): string {
  const { code, name } = Object(error) as { code?: unknown; name?: unknown };
  return [code, name].find((each) => typeof each === 'string') ?? 'Error';
}

/** Undefined for an error that nobody foresaw. */
export function knownCauseOf(error: unknown): string | undefined {
  if (error instanceof ExplainedError) return error.message;
  const kind = kindOf(error);
  return CAUSES.find(([kinds]) => kinds.test(kind))?.[1];
}

/** To end a sentence with. It names no path. `report` is given an error that nobody foresaw, for a log. */
export function causeOf(error: unknown, report?: (error: unknown) => void): string {
  const known = knownCauseOf(error);
  if (known === undefined) report?.(error);
  return known ?? `Belfry met a fault that it did not expect (${kindOf(error)})`;
}

/** The same as a sentence of its own, with the path of the file that it was about. */
export function reasonOf(error: unknown, report?: (error: unknown) => void): string {
  if (error instanceof ExplainedError) return error.message;
  const { path } = Object(error) as { path?: unknown };
  return asSentence(causeOf(error, report) + (typeof path === 'string' ? `: ${path}` : ''));
}

export function asSentence(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1) + (/[.?!]$/.test(words) ? '' : '.');
}

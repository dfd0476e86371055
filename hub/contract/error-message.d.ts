// Lint refuses to read the message of anything but an `ExplainedError`, so no library's text can reach a person.
interface Error {
  /** @deprecated It may be a library's text. Use `reasonOf` or `causeOf`, from hub/contract/reasons.ts. */
  message: string;
}

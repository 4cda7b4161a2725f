export const libraryLimits = {
  /** For the home's owner, and for each caller. */
  libraries: 500,
  /** In all the libraries of one owner. */
  bytes: 50 * 2 ** 30,
  files: 20_000,
  fileBytes: 256 * 2 ** 20,
  /** Of a file that holds many documents, this many are described. */
  described: 100,
}

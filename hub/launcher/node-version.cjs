// The launcher is plain JavaScript with no dependencies, so that any Node can run it before anything is installed.

/**
 * Calls `main`, or on too old a Node runs this process again on a newer one. The check cannot wait for
 * an error: SQLite's binding crashes an old Node outright.
 * @param {() => void} main
 * @returns {void}
 */
exports.onNewEnoughNode = (main) => {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major >= 24 || (major === 22 && minor >= 22)) main();
  else require('./newer-node.cjs').relaunch();
};

/** Waits for an `import()`. The browser's own error for one that could not be fetched names only the file. */
export async function lazyImport<Module>(loading: Promise<Module>): Promise<Module> {
  try {
    return await loading;
  } catch (cause) {
    throw new Error("its code could not be fetched. Try again when the server is back, and reload if that fails", {
      cause,
    });
  }
}

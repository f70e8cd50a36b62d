/** A part of the package could not be downloaded or started. The next call tries again. */
export class LoadError extends Error {
  override name = "LoadError";
}

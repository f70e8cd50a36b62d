/** What one search may take. A phone ends a tab long before the system refuses it memory. */

const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? 2;

/** An eighth of the device's memory, where the browser tells it, and at most 1 GiB. */
export const memoryLimit = Math.min(gigabytes / 8, 1) * 2 ** 30;

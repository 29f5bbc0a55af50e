/** Keeps asynchronous work from overlapping. */

/** @type {(milliseconds: number) => Promise<undefined>} */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Steps that are handed to the result run one after another. One that fails does not stop the next. */
export function queue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @type {<T>(step: () => T | Promise<T>) => Promise<T>} */
  return (step) => {
    const result = last.then(step);
    last = result.catch(() => {});
    return result;
  };
}

/**
 * However often it is called, `work` runs once at a time, and once more if it was called meanwhile.
 * @param {() => Promise<unknown>} work
 */
export function coalesced(work, inTurn = queue()) {
  /** @type {Promise<unknown> | undefined} */
  let waiting;
  return () =>
    (waiting ??= inTurn(() => {
      waiting = undefined;
      return work();
    }));
}

// What outlasts a reload. A browser may refuse to keep anything, and the page works all the same.

/** @type {Promise<IDBDatabase>} */
const database = new Promise((resolve, reject) => {
  const request = indexedDB.open("ignatius-playground", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("kept");
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest | void} act @returns {Promise<any>} */
export async function transact(mode, act) {
  const transaction = (await database).transaction("kept", mode);
  const request = act(transaction.objectStore("kept"));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request?.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Each tab keeps its own things, and a window's name lasts through a reload. */
export const tab = (window.name ||= `${Math.random()}`);
const MOST_TABS = 10;
/** Under which key this tab has each thing: its name, when it was kept, and the tab. @type {Map<string, IDBValidKey>} */
const keys = new Map();

/** Resolves to whether it was kept. @param {string} name @param {unknown} value */
export function keep(name, value) {
  const [old, key] = [keys.get(name), [name, Date.now(), tab]];
  keys.set(name, key);
  const replace = (/** @type {IDBObjectStore} */ store) => {
    if (old) store.delete(old);
    return store.put(value, key);
  };
  return transact("readwrite", replace).then(() => true, () => false);
}

/** This tab's own, or for a new tab the newest of any. @param {string} name */
export async function recall(name) {
  try {
    /** @type {[string, number, string][]} */
    const all = await transact("readonly", (store) => store.getAllKeys(IDBKeyRange.bound([name], [name, Infinity])));
    const own = all.findLast((key) => key[2] === tab);
    if (own) keys.set(name, own);
    return await transact("readwrite", (store) => {
      for (const key of all.slice(0, -MOST_TABS)) if (key !== own) store.delete(key);
      return store.get(own ?? all.at(-1) ?? name);
    });
  } catch {
    return undefined;
  }
}

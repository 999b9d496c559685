// Keeps the work across reloads. Photos are too large for localStorage, so they go to IndexedDB.

const done = (request) => new Promise((resolve, reject) => {
  request.addEventListener("success", () => resolve(request.result));
  request.addEventListener("error", () => reject(request.error));
});

const opening = indexedDB.open("playground");
opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore("work"));
const database = done(opening);
const store = async (mode) => (await database).transaction("work", mode).objectStore("work");

export const loadState = () => JSON.parse(localStorage.getItem("state"));
export const saveState = (state) => localStorage.setItem("state", JSON.stringify(state));
export const loadPhotos = async () => (await done((await store("readonly")).get("photos"))) ?? new Map();
export const savePhotos = async (photos) => done((await store("readwrite")).put(photos, "photos"));

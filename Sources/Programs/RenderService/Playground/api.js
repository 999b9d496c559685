// Calls to the server, which computes every picture and number.

const dialog = document.getElementById("token-dialog");
let asking = null;

export const hasToken = () => sessionStorage.getItem("token") !== null;

function askForToken() {
  asking ??= new Promise((resolve) => {
    const field = document.getElementById("token");
    field.value = "";
    dialog.addEventListener("close", () => {
      // A header cannot hold anything else.
      const token = field.value.replace(/[^ -~]/g, "").trim();
      if (token) sessionStorage.setItem("token", token);
      asking = null;
      resolve(Boolean(token));
    }, { once: true });
    dialog.showModal();
  });
  return asking;
}

async function call(path, options = {}) {
  const headers = hasToken() ? { Authorization: `Bearer ${sessionStorage.getItem("token")}` } : {};
  const reply = await fetch(`v1/${path}`, { ...options, headers });
  if (reply.ok) return reply;
  if (reply.status === 401 && await askForToken()) return call(path, options);
  throw new Error((await reply.json()).detail);
}

function post(route, { text, photos }, query) {
  const body = new FormData();
  body.append("scene", new Blob([text]));
  for (const [name, file] of photos) body.append(name, file);
  return call(`${route}?${new URLSearchParams(query)}`, { method: "POST", body });
}

export async function inspect(work, query) {
  return (await post("inspect", work, query)).json();
}

export async function render(work, query) {
  const reply = await post("render", work, query);
  const warnings = decodeURIComponent(reply.headers.get("X-Render-Warning-Text") ?? "");
  return { image: await reply.blob(), warnings: warnings.split("\n").filter(Boolean) };
}

/** As `render`, for what may take longer than a request's deadline. */
export async function renderAsJob(work, query, showProgress) {
  let job = await (await post("jobs", work, query)).json();
  const path = `jobs/${job.id}`;
  const remove = () => call(path, { method: "DELETE", keepalive: true });
  addEventListener("pagehide", remove);
  try {
    while (["queued", "running"].includes(job.status)) {
      showProgress(job.progress);
      await new Promise((resolve) => setTimeout(resolve, 250));
      job = await (await call(path)).json();
    }
    if (job.status !== "succeeded") throw new Error(job.error?.detail ?? "The export was cancelled.");
    return { image: await (await call(`${path}/result`)).blob(), warnings: job.warnings };
  } finally {
    removeEventListener("pagehide", remove);
    await remove();
  }
}

export async function importInterface(file) {
  return (await post("import", { text: file, photos: [] }, {})).text();
}

export async function presetNames() {
  const api = await (await fetch("openapi.json")).json();
  return api.paths["/v1/render"].post.parameters.find(({ name }) => name === "preset").schema.enum;
}

// Downloads, and the commands that make the same file outside the page.

const word = (text) => (/^[\w./:=@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

export const fileName = (query, image) => `${query.preset ?? "scene"}.${image.type.split("/")[1].replace("jpeg", "jpg").replace("apng", "png")}`;

export function download(image, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(image), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The scene goes in on standard input, quoted so that the shell leaves it alone. */
function withScene(words, text) {
  let end = "SCENE";
  while (text.includes(end)) end += "_";
  return `${words.join(" ")} <<'${end}'\n${text}\n${end}\n`;
}

export function renderCommand({ text }, query, output) {
  return withScene(["render", "-", output, ...Object.entries(query).flatMap(([name, value]) => [`--${name}`, value])].map(word), text);
}

export function curlCommand({ text, photos }, query, output, hasToken) {
  const url = new URL(`v1/render?${new URLSearchParams(query)}`, location.href).href;
  const parts = ["scene=@-", ...[...photos.keys()].map((name) => `${name}=@"${name}"`)].flatMap((part) => ["-F", word(part)]);
  const token = hasToken ? ['-H "Authorization: Bearer $RENDER_TOKEN"'] : [];
  return withScene(["curl -fsS", word(url), ...token, ...parts, "-o", word(output)], text);
}

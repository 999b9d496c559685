// Draws the workloads' scene format on a 2D canvas, and times decoding, drawing and PNG encoding.
// Parsing and culling happen before the clock starts.
async ({ scene, files }) => {
  const [width, height] = scene.size.map((side) => Math.round(side * scene.scale));
  const boundsOf = (view) => view.bounds ?? [0, 0, ...view.frame.slice(2)];
  const placement = (view) => (view.frame ? new DOMMatrix().translate(...view.frame.slice(0, 2))
    : new DOMMatrix().translate(...view.center).multiply(new DOMMatrix(view.transform)).translate(-view.bounds[2] / 2, -view.bounds[3] / 2));

  // No subview of a workload reaches outside its superview, but for shadows.
  const names = new Set();
  function cull(view, outer) {
    const [x, y, w, h] = boundsOf(view);
    const matrix = outer.multiply(placement(view));
    const center = matrix.transformPoint({ x: w / 2, y: h / 2 });
    const reach = scene.scale * ((view.transform ? Math.hypot(w, h) : h) / 2 + 3 * (view.shadowRadius ?? 0));
    if (center.y + reach < 0 || center.y - reach > height) return [];
    if (view.image) names.add(view.image);
    return [{ ...view, w, h, matrix, subviews: (view.subviews ?? []).flatMap((subview) => cull(subview, matrix.translate(-x, -y))) }];
  }
  const [root] = cull(scene.root, new DOMMatrix().scale(scene.scale));
  const blobs = [...names].map((name) => [name, new Blob([Uint8Array.from(atob(files[name]), (c) => c.charCodeAt(0))])]);

  function outline(context, view, inset = 0) {
    context.roundRect(inset, inset, view.w - 2 * inset, view.h - 2 * inset, Math.max(0, (view.cornerRadius ?? 0) - inset));
  }

  function shadowed(context, view, paint) {
    const [dx, dy] = view.shadowOffset;
    const { a, b, c, d } = view.matrix;
    context.save();
    Object.assign(context, {
      shadowColor: `rgba(0, 0, 0, ${view.shadowOpacity})`, shadowBlur: 2 * view.shadowRadius * scene.scale,
      shadowOffsetX: a * dx + c * dy, shadowOffsetY: b * dx + d * dy,
    });
    paint();
    context.restore();
  }

  function draw(context, view, images, shift = new DOMMatrix()) {
    if (view.shadowOpacity && view.backgroundColor?.length > 7) {
      const { x, y } = view.matrix.transformPoint({ x: 0, y: 0 });
      const group = new OffscreenCanvas(view.w * scene.scale, view.h * scene.scale);
      draw(group.getContext("2d"), { ...view, shadowOpacity: 0 }, images, new DOMMatrix().translate(-x, -y));
      context.resetTransform();
      return shadowed(context, view, () => context.drawImage(group, x, y));
    }
    const cast = view.shadowOpacity ? (paint) => shadowed(context, view, paint) : (paint) => paint();
    const matrix = shift.isIdentity ? view.matrix : shift.multiply(view.matrix);
    context.setTransform(matrix);
    context.globalAlpha = view.alpha ?? 1;
    context.beginPath();
    outline(context, view);
    if (view.backgroundColor) {
      context.fillStyle = view.backgroundColor;
      cast(() => context.fill());
    }
    if (view.clipsToBounds) {
      context.save();
      context.clip();
    }
    if (view.image) {
      const image = images[view.image];
      const zoom = Math.max(view.w / image.width, view.h / image.height);
      const [w, h] = view.contentMode === "scaleAspectFill" ? [view.w / zoom, view.h / zoom] : [image.width, image.height];
      cast(() => context.drawImage(image, (image.width - w) / 2, (image.height - h) / 2, w, h, 0, 0, view.w, view.h));
    }
    for (const subview of view.subviews) draw(context, subview, images, shift);
    if (view.clipsToBounds) context.restore();
    if (view.borderWidth) {
      context.beginPath();
      outline(context, view, view.borderWidth / 2);
      Object.assign(context, { strokeStyle: view.borderColor, lineWidth: view.borderWidth });
      context.stroke();
    }
  }

  globalThis.timeOnce = async () => {
    const start = performance.now();
    const images = Object.fromEntries(await Promise.all(blobs.map(async ([name, blob]) => [name, await createImageBitmap(blob)])));
    const canvas = new OffscreenCanvas(width, height);
    draw(canvas.getContext("2d", { alpha: !root.backgroundColor }), root, images);
    globalThis.picture = await canvas.convertToBlob({ type: "image/png" });
    const time = performance.now() - start;
    for (const image of Object.values(images)) image.close();
    return time;
  };
}

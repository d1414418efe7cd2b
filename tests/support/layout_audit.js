// Lists the clipped and overlapping text of a page. Installed before it loads, to see canvas text.
(() => {
  const TOLERANCE = 1.5;
  const OVERLAYS = "dialog, [popover], .inspector, .notices, .neuron-preview, .playback-controls";
  const canvasTexts = new WeakMap();
  const prototype = CanvasRenderingContext2D.prototype;
  const { fillText, reset } = prototype;

  prototype.reset = function () {
    canvasTexts.delete(this.canvas);
    reset.call(this);
  };

  prototype.fillText = function (text, x, y, maxWidth = Number.POSITIVE_INFINITY) {
    const [metrics, transform] = [this.measureText(text), this.getTransform()];
    const squeeze = Math.min(1, maxWidth / metrics.width);
    const corners = [
      [x - squeeze * metrics.actualBoundingBoxLeft, y - metrics.actualBoundingBoxAscent],
      [x + squeeze * metrics.actualBoundingBoxRight, y + metrics.actualBoundingBoxDescent],
    ].map(([left, top]) => transform.transformPoint({ x: left, y: top }));
    const size = Number(/([\d.]+)px/.exec(this.font)[1]) * Math.hypot(transform.a, transform.b);
    const entry = { text, corners, size, squeeze };
    canvasTexts.set(this.canvas, [...(canvasTexts.get(this.canvas) ?? []), entry]);
    fillText.call(this, text, x, y, ...(Number.isFinite(maxWidth) ? [maxWidth] : []));
  };

  const intersect = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = (box) => Math.min(box.right - box.left, box.bottom - box.top) > TOLERANCE;
  const exceeds = (box, limit) =>
    Math.max(limit.left - box.left, box.right - limit.right) > TOLERANCE ||
    Math.max(limit.top - box.top, box.bottom - limit.bottom) > TOLERANCE;

  function* listAncestors(element) {
    for (let node = element; node && node !== document.body; node = node.parentElement) {
      yield node;
      if (node.matches(":modal, :popover-open") || getComputedStyle(node).position === "fixed") return;
    }
  }

  function isVisible(element) {
    const modal = document.querySelector(":modal");
    const isForScreenReaders = (node) => getComputedStyle(node).clipPath === "inset(50%)";
    return (
      element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      (!modal || modal.contains(element)) &&
      ![...listAncestors(element)].some(isForScreenReaders) &&
      // A short diagram folds each layer's controls into its heading.
      !element.matches(".compact .layer-controls > :not(h3), .compact .layer-controls > :not(h3) *")
    );
  }

  function* listElementTexts() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const [element, range] = [node.parentElement, document.createRange()];
      if (!node.data.trim() || element.closest("select, textarea, .katex-mathml")) continue;
      const scale = element.currentCSSZoom * (element.getScreenCTM?.().a ?? 1);
      const size = Number.parseFloat(getComputedStyle(element).fontSize) * scale;
      if (!size || !isVisible(element)) continue;
      range.selectNodeContents(node);
      for (const { left, right, top, bottom } of range.getClientRects()) {
        // A line's box is taller than its glyphs.
        const inset = 0.24 * (bottom - top);
        const box = { left, right, top: top + inset, bottom: bottom - inset };
        yield { text: node.data.trim(), element, box, size };
      }
    }
  }

  /** A field cuts its text short without any overflow. */
  function* listFieldTexts() {
    const context = document.createElement("canvas").getContext("2d");
    for (const element of document.querySelectorAll("select, input.number, input.name")) {
      if (!isVisible(element)) continue;
      const style = getComputedStyle(element);
      const isSelect = element.matches("select");
      const text = isSelect ? element.selectedOptions[0]?.text : element.matches(".name") && element.value ? "" : element.value || element.placeholder;
      context.font = `${style.fontSize} ${style.fontFamily}`;
      const padding = Number.parseFloat(style.paddingLeft) + Number.parseFloat(style.paddingRight);
      const availableWidth = element.clientWidth - padding - (isSelect && style.appearance !== "none" ? 16 : 0);
      const isCut = element.title !== text && context.measureText(text ?? "").width > availableWidth + TOLERANCE;
      const box = element.getBoundingClientRect();
      yield { text, element, box, size: Number.parseFloat(style.fontSize), isCut };
    }
  }

  function* listCanvasTexts() {
    for (const element of document.querySelectorAll("canvas")) {
      if (!isVisible(element)) continue;
      const bounds = element.getBoundingClientRect();
      const scale = bounds.width / element.width;
      for (const { text, corners, size, squeeze } of canvasTexts.get(element) ?? []) {
        const xs = corners.map(({ x }) => bounds.left + x * scale);
        const ys = corners.map(({ y }) => bounds.top + y * scale);
        const box = { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
        yield { text, element, box, size: size * scale, isCut: squeeze < 0.8 || exceeds(box, bounds) };
      }
    }
  }

  /** Sets `isCut`, and reduces `box` to the part that is not scrolled out of view. */
  function clipToAncestors(item) {
    // A user's own long name is shortened on purpose, and is whole in its tooltip.
    const isShortened = item.element.closest("[title]")?.title.includes(item.text);
    let [scrollsX, scrollsY] = [false, false];
    for (const node of listAncestors(item.element)) {
      const { overflowX, overflowY, display } = getComputedStyle(node);
      const isFrame = node.matches(".card, button:not(.icon), dialog");
      if (display === "contents" || display === "inline") continue;
      const bounds = node.getBoundingClientRect();
      scrollsX ||= overflowX === "auto";
      scrollsY ||= overflowY === "auto";
      const [limitsX, limitsY] = [overflowX, overflowY].map((overflow) => isFrame || overflow !== "visible");
      const select = (x, y) => ({
        ...{ left: x ? bounds.left : -1e9, right: x ? bounds.right : 1e9 },
        ...{ top: y ? bounds.top : -1e9, bottom: y ? bounds.bottom : 1e9 },
      });
      const isOutside = exceeds(item.box, select(limitsX && !scrollsX, limitsY && !scrollsY));
      item.isCut ||= isOutside && !isShortened && !item.element.closest(".inspector");
      item.box = intersect(item.box, select(overflowX !== "visible", overflowY !== "visible"));
    }
    return item;
  }

  function areSeparateTexts(first, second) {
    const formula = first.element.closest(".katex, .math-symbol");
    return (
      // A text with an ellipsis has one box for the whole of it, and one for its visible part.
      !(first.element === second.element && first.text === second.text && first.element.matches(":not(canvas)")) &&
      first.element.closest(OVERLAYS) === second.element.closest(OVERLAYS) &&
      !formula?.contains(second.element)
    );
  }

  window.auditLayout = () => {
    const items = [...listElementTexts(), ...listFieldTexts(), ...listCanvasTexts()].map(clipToAncestors);
    const faults = items.filter(({ isCut }) => isCut).map(({ text }) => `clipped: ${text}`);
    const visibleItems = items.filter(({ box }) => hasArea(box));
    visibleItems.forEach((first, index) => {
      for (const second of visibleItems.slice(index + 1))
        if (hasArea(intersect(first.box, second.box)) && areSeparateTexts(first, second))
          faults.push(`overlapping: ${first.text} | ${second.text}`);
    });
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth > clientWidth) faults.push(`scrolls sideways by ${scrollWidth - clientWidth} px`);
    const modal = document.querySelector(":modal");
    if (modal?.scrollWidth > modal?.clientWidth) faults.push("the dialog scrolls sideways");
    return { faults: [...new Set(faults)], sizes: visibleItems.map(({ text, size }) => [size, text]) };
  };
})();

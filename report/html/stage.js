/* A pane that shows a drawing: it scrolls, zooms, and can be dragged. */

const MARGIN = 28, LEAST_FIRST_ZOOM = 0.8, MOST_FIRST_ZOOM = 1.2, ZOOM_STEP = 1.25;

class Stage {
  constructor(drawing, actions, heading) {
    this.drawing = drawing;
    this.actions = { ...actions, track: (item, shape) => this.shapes.set(item, shape).get(item) };
    this.pane = html("div", {
      class: "pane", pointermove: (event) => this.drag(event), wheel: (event) => this.wheel(event),
    });
    this.banner = html("div", { class: "banner", role: "status" });
    const fold = (isOpen) => () => {
      drawing.foldAll(isOpen);
      actions.refold();
    };
    this.node = html("section", { class: "stage", "aria-label": "Drawing" },
      html("div", { class: "toolbar" }, heading, html("span", { class: "tools" },
        drawing.canFold && [button("Fold", "Fold all scopes", fold(false)), button("Unfold", "Unfold all", fold(true))],
        button("−", "Zoom out (-)", () => this.zoomBy(1 / ZOOM_STEP)),
        button("+", "Zoom in (+)", () => this.zoomBy(ZOOM_STEP)),
        button("Fit", "Show all (0)", () => this.fit()))),
      this.pane, this.banner);
  }

  /* `anchor` is an element that has been folded or unfolded: it stays where it is on the screen. */
  show(scene, anchor) {
    const before = this.shapes?.get(anchor)?.getBoundingClientRect();
    const hadFocus = this.pane.contains(document.activeElement);
    const { scrollLeft, scrollTop } = this.pane;
    this.shapes = new Map();
    const { w, h, content } = this.drawing.draw(scene, this.actions);
    this.size = [w + 2 * MARGIN, h + 2 * MARGIN];
    this.picture = svg("svg", { viewBox: `${-MARGIN} ${-MARGIN} ${this.size.join(" ")}` }, content);
    this.pane.replaceChildren(this.picture);
    this.banner.textContent = scene.banner ?? "";
    const isFirst = this.zoom === undefined;
    this.resize(this.zoom ?? this.firstZoom());
    Object.assign(this.pane, { scrollLeft, scrollTop });
    const first = isFirst && this.pane.querySelector(".step, .start, .initial, .token");
    if (first) bringIntoView(this.pane, first);
    const target = this.shapes.get(anchor ?? scene.focus[0]);
    if (before && target) {
      const after = target.getBoundingClientRect();
      this.pane.scrollBy(after.left - before.left, after.top - before.top);
      if (hadFocus) target.querySelector(".handle").focus({ preventScroll: true });
    } else if (target) {
      bringIntoView(this.pane, target, 48);
    }
  }

  fittingZoom() {
    return Math.min((this.pane.offsetWidth - 2) / this.size[0], (this.pane.offsetHeight - 2) / this.size[1]);
  }

  /* All of it if that is legible; else its width, and never less than legible. */
  firstZoom() {
    if (this.fittingZoom() >= LEAST_FIRST_ZOOM) return Math.min(MOST_FIRST_ZOOM, this.fittingZoom());
    return Math.max(LEAST_FIRST_ZOOM, Math.min(1, (this.pane.offsetWidth - 16) / this.size[0]));
  }

  resize(zoom) {
    this.zoom = zoom;
    fill(this.picture, { width: this.size[0] * zoom, height: this.size[1] * zoom }, []);
  }

  fit() {
    this.resize(Math.min(MOST_FIRST_ZOOM, this.fittingZoom()));
  }

  /* The middle of the pane stays in the middle. */
  zoomBy(wanted) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.pane;
    const factor = Math.min(4, Math.max(0.02, this.zoom * wanted)) / this.zoom;
    this.resize(this.zoom * factor);
    this.pane.scrollTo((scrollLeft + clientWidth / 2) * factor - clientWidth / 2,
      (scrollTop + clientHeight / 2) * factor - clientHeight / 2);
  }

  drag(event) {
    if (event.pointerType === "mouse" && event.buttons === 1 && event.target !== this.pane) {
      this.pane.scrollBy(-event.movementX, -event.movementY);
    }
  }

  wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.zoomBy(event.deltaY < 0 ? 1.1 : 1 / 1.1);
  }
}

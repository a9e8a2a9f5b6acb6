// A select menu. Its list is a popover, so no message can cover or clip it.

import { make, sync } from "./dom.js";

const GAP = 4;
const TALLEST = 380;

const withEmoji = ({ emoji, label }) => [emoji?.name, label].filter(Boolean).join(" ");

class Menu extends HTMLElement {
  #control;
  #ticked = new Set();
  #button = make("button", { type: "button", role: "combobox", ariaExpanded: false });
  #list = make("div", { role: "listbox" });
  #done = make("button", { type: "button", className: "button style-1" });
  #popup = make("div", { popover: "auto" }, this.#list, this.#done);

  /** Called with the values chosen. */
  onChoose = null;

  connectedCallback() {
    this.append(this.#button, this.#popup);
    this.#button.popoverTargetElement = this.#popup;
    this.#popup.onbeforetoggle = ({ newState }) => this.#toggling(newState === "open");
    this.#popup.ontoggle = () => this.#isOpen && this.#focusOption();
    this.#done.onclick = () => this.#choose([...this.#ticked]);
    this.onkeydown = (event) => this.#onKey(event);
    this.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget && !this.contains(relatedTarget)) this.#popup.hidePopover();
    });
  }

  /** Show the control as it now is. An open list stays open, with its ticks. */
  show(control) {
    const { options = [], placeholder = "Make a selection", disabled = false, max_values: most = 1 } =
      control;
    const { min_values: least = 1 } = control;
    this.#control = { options, least, most };
    const chosen = options.filter((option) => option.default);
    this.#button.textContent = chosen.map(withEmoji).join(", ") || placeholder;
    this.#button.classList.toggle("empty", !chosen.length);
    this.#button.disabled = disabled;
    this.#button.ariaLabel = this.#list.ariaLabel = placeholder;
    this.#list.ariaMultiSelectable = most > 1;
    this.#done.hidden = most === 1;
    if (this.#isOpen) this.#showOptions();
  }

  /** Put the list under the button, or over it if there is more room there. */
  place() {
    const { top, bottom, left, width } = this.#button.getBoundingClientRect();
    const below = innerHeight - bottom;
    const opensDown = below >= Math.min(top, TALLEST);
    Object.assign(this.#popup.style, {
      left: `${left}px`,
      width: `${width}px`,
      top: opensDown ? `${bottom + GAP}px` : "auto",
      bottom: opensDown ? "auto" : `${innerHeight - top + GAP}px`,
      maxHeight: `${Math.min(TALLEST, (opensDown ? below : top) - 3 * GAP)}px`,
    });
  }

  get #isOpen() {
    return this.#button.ariaExpanded === "true";
  }

  get #defaults() {
    return this.#control.options.filter((option) => option.default).map(({ value }) => value);
  }

  #toggling(open) {
    this.#button.ariaExpanded = open;
    if (!open) return;
    this.#ticked = new Set(this.#defaults);
    this.#showOptions();
    this.place();
  }

  #focusOption() {
    (this.#list.querySelector("[aria-selected=true]") ?? this.#list.firstChild)?.focus();
  }

  #showOptions() {
    const { options, least, most } = this.#control;
    const kept = options.map(({ value }) => value).filter((value) => this.#ticked.has(value));
    this.#ticked = new Set(most > 1 ? kept : this.#defaults);
    const keyOf = (option) => JSON.stringify({ ...option, default: false });
    sync(this.#list, options, (option) => this.#option(option), keyOf).forEach((element, place) => {
      element.ariaSelected = this.#ticked.has(options[place].value);
    });
    const count = this.#ticked.size;
    this.#done.disabled = count < least || count > most;
    const wanted = least === most ? most : `${least} to ${most}`;
    this.#done.textContent = this.#done.disabled ? `Tick ${wanted}` : "Done";
  }

  #option(option) {
    const element = make(
      "div",
      { role: "option", tabIndex: -1, onclick: () => this.#pick(option.value) },
      withEmoji(option),
      option.description && make("small", {}, option.description),
    );
    element.dataset.value = option.value;
    return element;
  }

  #pick(value) {
    const { least, most } = this.#control;
    if (most === 1) return this.#choose(least === 0 && this.#ticked.has(value) ? [] : [value]);
    if (!this.#ticked.delete(value)) this.#ticked.add(value);
    this.#showOptions();
  }

  #choose(values) {
    this.#popup.hidePopover();
    this.#button.focus({ preventScroll: true });
    this.onChoose(values);
  }

  #onKey(event) {
    const { key, target } = event;
    if (target === this.#button && (key === "ArrowDown" || key === "ArrowUp")) {
      this.#popup.showPopover();
    } else if (target.role !== "option") {
      return;
    } else if (key === "Enter" || key === " ") {
      target.click();
    } else {
      const { firstChild: first, lastChild: last } = this.#list;
      const next = {
        ArrowDown: target.nextSibling ?? first,
        ArrowUp: target.previousSibling ?? last,
        Home: first,
        End: last,
      }[key];
      if (!next) return;
      next.focus();
    }
    event.preventDefault();
  }
}

customElements.define("select-menu", Menu);

export const openMenu = () => document.querySelector("select-menu:has(:popover-open)");

addEventListener("scroll", () => openMenu()?.place(), true);
addEventListener("resize", () => openMenu()?.place());

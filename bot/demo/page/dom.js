// Making elements, and keeping them in step with data.

export const byId = (id) => document.getElementById(id);

/** An element with these properties. Children that are strings become text, and falsy ones are left out. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export function avatar(name, people) {
  return people.includes(name)
    ? make("span", { className: `avatar person-${people.indexOf(name)}`, ariaHidden: true }, name[0])
    : make("img", { className: "avatar", src: "/page/logo.svg", alt: "" });
}

const keys = new WeakMap();

/**
 * Give `parent` one child for each item, keeping each child whose key is unchanged.
 * A kept child stays in the document, so it keeps its focus, its loaded picture and its open menu.
 */
export function sync(parent, items, create, keyOf = JSON.stringify) {
  const spare = Map.groupBy(parent.children, (child) => keys.get(child));
  const children = items.map((item) => {
    const key = keyOf(item);
    const child = spare.get(key)?.shift() ?? create(item);
    keys.set(child, key);
    return child;
  });
  for (const child of [...spare.values()].flat()) child.remove();
  children.forEach((child, place) => {
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
  });
  return children;
}

// One message, in Discord's order: text, pictures, controls.

import { avatar, make, sync } from "./dom.js";
import "./menu.js";
import { act } from "./server.js";
import { openPicture } from "./viewer.js";

const BUTTON = 2;

export function createMessage({ id, author, from_bot: fromBot, sent_at: sentAt, ...message }, people) {
  const time = make("time");
  Object.assign(time.dataset, { seconds: Date.parse(sentAt) / 1000, style: "sent" });
  const dismiss = make(
    "button",
    { type: "button", onclick: () => act("dismiss", { message: id }) },
    "Dismiss",
  );
  const article = make(
    "article",
    { id: `message-${id}`, tabIndex: -1 },
    message.command && make("p", { className: "used" }, message.command),
    avatar(author, people),
    make(
      "header",
      {},
      make("strong", {}, author),
      fromBot && make("span", { className: "app" }, "APP"),
      time,
      message.silent && make("span", { className: "silent", title: "Sent without a notification" }, "silent"),
    ),
    make("div", { className: "body" }),
    make("div", { className: "files" }),
    make("div", { className: "rows", tabIndex: -1 }),
    message.private && make("footer", {}, "Only you can see this · ", dismiss),
  );
  article.classList.toggle("private", message.private);
  article.classList.toggle("mentions-you", message.mentions_you);
  return article;
}

export function updateMessage(article, message) {
  const [body, files, rows] = [".body", ".files", ".rows"].map((part) => article.querySelector(part));
  const hadFocus = article.contains(document.activeElement);
  // The server's Markdown renderer has escaped all that people typed.
  const html = message.thinking ? `<p class="subtext">Thinking…</p>` : message.html;
  sync(body, [html], () => make("div", { className: "text", innerHTML: html }));
  sync(files, message.files, createFile);
  showRows(rows, message);
  article.ariaBusy = message.thinking;
  // Tab then leads to the first of the new controls.
  if (hadFocus && !article.contains(document.activeElement)) rows.focus({ preventScroll: true });
}

function createFile(file) {
  if (!file.size) return make("a", { href: file.address, download: file.name }, file.name);
  const [width, height] = file.size;
  const image = make("img", { loading: "lazy", src: file.address, alt: file.alt, width, height });
  const button = make(
    "button",
    { type: "button", className: "picture", onclick: () => openPicture(file) },
    image,
  );
  button.style.setProperty("--width", width);
  button.style.setProperty("--height", height);
  return button;
}

function showRows(parent, { id, rows }) {
  const use = (control, values) => act("use", { message: id, "custom_id": control.custom_id, values });
  const createRow = (row) => {
    const [first] = row;
    if (first.type === BUTTON) return make("div", { className: "row" });
    return make("select-menu", { onChoose: (values) => use(first, values) });
  };
  const keyOf = ([first]) => first.type === BUTTON ? "buttons" : first.custom_id;
  sync(parent, rows, createRow, keyOf).forEach((element, place) => {
    const row = rows[place];
    if (row[0].type === BUTTON) {
      sync(element, row, (control) => createButton(control, () => use(control)));
    } else {
      element.dataset.customId = row[0].custom_id;
      element.show(row[0]);
    }
  });
}

function createButton({ label, emoji, style, url, disabled = false, custom_id: customId }, onclick) {
  const className = `button style-${style}`;
  const face = [emoji && make("span", { ariaHidden: label ? true : null }, emoji.name), label];
  if (url && !disabled) {
    return make("a", { className, href: url, target: url.startsWith("#") ? "" : "_blank" }, ...face);
  }
  const button = make("button", { type: "button", className, disabled, onclick }, ...face);
  button.dataset.customId = customId ?? "";
  return button;
}

// Channels, people and the clock's controls. On a phone they are in a drawer.

import { avatar, byId, make, sync } from "./dom.js";
import { act } from "./server.js";

const drawer = byId("drawer");

function setDrawer(open) {
  drawer.ariaExpanded = open;
  document.body.classList.toggle("drawer-open", open);
  document.querySelector("main").inert = open;
}

/** Keep a link for each channel, so that one with the focus survives a new mention or name. */
export function showChannels(parent, channels, current) {
  const create = ({ id, kind }) =>
    make(
      "a",
      { href: `#${id}`, className: `channel ${kind}` },
      make("span"),
      make("b", { className: "badge" }),
    );
  sync(parent, channels, create, ({ id }) => id).forEach((link, place) => {
    const { id, name, mentions } = channels[place];
    link.ariaCurrent = id === current ? "page" : null;
    link.title = link.firstChild.textContent = name;
    link.lastChild.textContent = mentions || "";
    link.ariaLabel = mentions ? `${name}, unread mentions: ${mentions}` : null;
  });
}

function showPeople({ people, you, moderator, channel }) {
  const create = (name) =>
    make(
      "a",
      { ariaCurrent: name === you ? "true" : null },
      avatar(name, people),
      name,
      name === moderator && make("small", {}, "moderator"),
    );
  sync(byId("people"), people, create).forEach((link, place) => {
    link.href = `?as=${people[place]}#${channel}`;
  });
  byId("you").replaceChildren(avatar(you, people), you);
}

export function showSidebar(update) {
  const { channels, channel } = update;
  const nested = channels
    .filter(({ kind }) => kind === "text" || kind === "forum")
    .flatMap((top) => [top, ...channels.filter(({ parent }) => parent === top.id)]);
  showChannels(byId("channels"), nested, channel);
  showChannels(byId("dms"), channels.filter(({ kind }) => kind === "dm"), channel);
  showPeople(update);
  byId("all-mentions").textContent = channels.reduce((sum, { mentions }) => sum + mentions, 0) || "";
}

function wireTool(button, kind, details, during, after) {
  button.onclick = async () => {
    byId("tool-status").textContent = during;
    byId("tool-status").textContent = await act(kind, details) ? after : "";
  };
}

for (const button of document.querySelectorAll("[data-hours]")) {
  const hours = Number(button.dataset.hours);
  wireTool(button, "skip", { hours }, "Time is passing…", `${hours === 1 ? "An hour" : "A day"} has passed.`);
}
wireTool(byId("restart"), "restart", {}, "Restarting…", "The bot has restarted.");

function closeDrawer() {
  if (drawer.ariaExpanded !== "true") return;
  setDrawer(false);
  drawer.focus();
}

drawer.onclick = () => {
  setDrawer(true);
  byId("sidebar").querySelector("[aria-current]").focus();
};
byId("shade").onclick = closeDrawer;
byId("channel-list").onclick = ({ target }) => target.closest("a") && closeDrawer();
addEventListener("keydown", ({ key }) => key === "Escape" && closeDrawer());
matchMedia("(width < 720px)").onchange = closeDrawer;

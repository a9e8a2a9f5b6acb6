// Shows the channel that the address names, and keeps it current.

import { setClock, showTimes } from "./clock.js";
import { setUpComposer, write } from "./composer.js";
import { byId } from "./dom.js";
import { showIntro } from "./intro.js";
import { follow, whereabouts } from "./server.js";
import { showSidebar } from "./sidebar.js";
import { revealMessage, showMessages } from "./timeline.js";

const CLOCK_REFRESH_MS = 10_000;

let followed = null;

function show(update) {
  const { channel: wanted, message } = whereabouts();
  if (wanted !== followed) return; // The address has just changed, and another feed is about to open.
  const channel = update.channels.find(({ id }) => id === update.channel);
  document.title = `${update.you} in ${channel.name} · Parkbot demo`;
  Object.assign(byId("channel-name"), { className: channel.kind, textContent: channel.name });
  byId("topic").textContent = channel.topic;
  showSidebar(update);
  showIntro(update, channel);
  showMessages(update);
  setUpComposer(update, channel);
  setClock(update.now);
  if (message) revealMessage(message);
  // Without the message, a link to it works a second time.
  followed = channel.id;
  if (location.hash !== `#${followed}`) history.replaceState(null, "", `#${followed}`);
}

function navigate() {
  followed = whereabouts().channel;
  follow(followed, show);
}

addEventListener("hashchange", navigate);
addEventListener("click", ({ target }) => {
  if (target.dataset.command) write(`${target.dataset.command} `);
});
// As in Discord, a slash starts a command from anywhere.
addEventListener("keydown", ({ key }) => key === "/" && byId("line").focus());
setInterval(showTimes, CLOCK_REFRESH_MS);
navigate();

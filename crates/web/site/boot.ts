/**
 * Runs first, from inside index.html, so that it is there when no other file arrives. If the site
 * cannot start, it shows the message that the page holds for that.
 */

import { languageFor } from "./language/choice.js";

function chosenLanguage(): string | null {
  try {
    return localStorage.getItem("pushpeg:language");
  } catch {
    return null;
  }
}

function fail(): void {
  // Some hosts serve a folder's page without the last slash, and then its files are not found.
  const page = location.origin + location.pathname + location.search;
  if (!/(\/|\.html)$/.test(location.pathname) && document.referrer !== page) {
    return location.replace(`${location.pathname}/${location.search}${location.hash}`);
  }
  document.documentElement.classList.add("failed");
  const show = () => {
    const language = (document.documentElement.lang = languageFor(chosenLanguage()));
    const message = document.querySelector<HTMLTemplateElement>(`template[lang=${language}]`)!;
    document.body.replaceChildren(message.content.cloneNode(true));
    document.querySelector("button")!.onclick = () => location.reload();
  };
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", show);
  else show();
}

addEventListener(
  "error",
  ({ target }) => target instanceof Element && target.matches("script, [rel=stylesheet]") && fail(),
  { capture: true },
);
addEventListener("cannotstart", fail);

// This script shows each PDF statement beneath its download link. Browsers show a large PDF only from a blob.
"use strict";
for (const link of document.querySelectorAll("a.pdf")) {
  const encoded = (link.getAttribute("href") || "").split(",")[1];
  const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
  const viewer = document.createElement("object");
  viewer.type = "application/pdf";
  viewer.title = "The statement";
  // The viewer's thumbnails are turned off, because they would take half of a narrow column.
  viewer.data = URL.createObjectURL(new Blob([bytes], { type: viewer.type })) + "#navpanes=0&view=FitH";
  link.after(viewer);
}

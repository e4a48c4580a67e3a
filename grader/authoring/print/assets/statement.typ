// This file lays out a statement that is given as a tree of HTML.

#import "formulas.typ": formula, plain-text

#let words = yaml("words.yaml")

// This function translates one of grader's own labels, which may end in a number. Other text stays as it is.
#let translated(label, language) = {
  let (stem, number) = label.match(regex("(?s)^(.*?)( \d+)?$")).captures
  let index = words.en.position(it => it == stem)
  let own = words.at(language.split("-").first(), default: none)
  if index == none or own == none { label } else { own.at(index) + number }
}

#let elements(node) = node.children.filter(it => type(it) != str)

#let code-lines(source) = {
  // A line that is wider than the page breaks anywhere.
  show regex("\S{38,}"): it => it.text.clusters().map(box).join()
  set text(dir: ltr)
  set par(justify: false)
  align(left, raw(source.trim("\n", at: end), block: true))
}

#let sample-text(node) = {
  let lines = plain-text(elements(node).last()).trim("\n", at: start, repeat: false).trim("\n", at: end).split("\n")
  if lines.len() > 100 { lines.slice(0, 100) + ("...",) } else { lines }.join("\n")
}

#let sample(node, language) = {
  let labels = elements(node).map(it => strong(translated(plain-text(elements(it).first()), language)))
  let texts = elements(node).map(sample-text)
  let is-wide = texts.any(it => it.split("\n").any(line => line.len() > 42))
  let cells = if is-wide { labels.zip(texts.map(code-lines)).flatten() } else { labels + texts.map(code-lines) }
  block(breakable: texts.any(it => it.split("\n").len() > 20), table(
    columns: if is-wide { 1fr } else { (1fr, 1fr) },
    fill: (_, row) => if calc.even(row) { luma(240) },
    ..cells,
  ))
}

#let dialogue(node, language) = {
  let label(it) = translated(plain-text(it), language)
  let turn(it) = if it.tag == "b" { (table.cell(colspan: 2, fill: luma(240), strong(label(it))),) } else {
    let lines = code-lines(sample-text(it))
    if it.attributes.class == "read" { (lines, []) } else { ([], lines) }
  }
  let (title, ..turns) = elements(node)
  table(
    columns: (1fr, 1fr),
    table.header(..turn(title), ..("Read", "Write").map(it => emph(translated(it, language)))),
    ..turns.map(turn).flatten(),
  )
}

#let figure-image(attributes) = box(layout(room => {
  let units = (cm: 1cm, mm: 1mm, "in": 1in, pt: 1pt, px: 0.75pt, em: 11pt, cqw: 16cm / 100)
  let given = attributes.at("style", default: "").match(regex("^width:(\d*\.?\d+)([a-z]+)$"))
  // A picture without a width is as large as a browser shows it.
  let size = measure(image(attributes.file))
  let scale = if attributes.file.ends-with(".pdf") { 1 } else { 0.75 }
  let width = if given == none { size.width * scale } else { float(given.captures.first()) * units.at(given.captures.last()) }
  image(attributes.file, width: calc.min(width, room.width, 20cm * (size.width / calc.max(size.height, 1pt))))
}))

#let decorations = (
  em: emph, i: emph, var: emph, strong: strong, b: strong, u: underline, del: strike, s: strike, sup: super, sub: sub,
  mark: highlight,
  small: it => text(size: 0.85em, it),
  dt: it => block(sticky: true, strong(it)),
  dd: it => pad(x: 1.5em, it),
  center: it => align(center, it),
  figure: it => align(center, it),
  blockquote: it => block(width: 100%, stroke: (left: 1.5pt + luma(190)), inset: (x: 0.9em, y: 0.3em), it),
  p: it => parbreak() + it + parbreak(),
  div: it => parbreak() + it + parbreak(),
)

#let classes = (
  center: it => align(center, it),
  right: it => align(end, it),
  small-caps: smallcaps,
  epigraph: it => align(end, block(width: 55%, align(start, emph(it)))),
  figure: it => align(center, block(breakable: false, it)),
  aside: it => align(center, block(breakable: false, it)),
  caption: it => align(center, block(text(size: 0.9em, it))),
  no-figure: it => box(stroke: 0.5pt, inset: 0.4em, it),
  footnotes: it => line(length: 30%, stroke: 0.5pt) + text(size: 0.9em, it),
)

#let table-rows(node) = elements(node).map(it => if it.tag == "tr" { (it,) } else { table-rows(it) }).sum(default: ())

#let span-of(cell, name) = calc.clamp(int(cell.attributes.at(name, default: "1")), 1, 100)

#let render(node, language) = {
  if type(node) == str { return node.replace(regex("[ \t\n]+"), " ") }
  let (tag, attributes, children) = node
  let class = attributes.at("class", default: "")
  if tag == "math" { return formula(node) }
  if tag == "img" { return figure-image(attributes) }
  if tag == "br" { return linebreak() }
  if tag == "hr" { return line(length: 100%, stroke: 0.5pt) }
  if tag == "pre" { return block(width: 100%, fill: luma(245), inset: 0.6em, code-lines(plain-text(node))) }
  if tag in ("code", "tt", "kbd", "samp") and children.all(it => type(it) == str) { return raw(plain-text(node).replace("\n", " ")) }
  if class == "sample" { return sample(node, language) }
  if class == "dialogue" { return dialogue(node, language) }
  if tag == "table" {
    let rows = table-rows(node).map(elements)
    let width = calc.max(1, ..rows.map(row => row.map(cell => span-of(cell, "colspan")).sum(default: 0)))
    let has-tall-cells = rows.flatten().any(cell => span-of(cell, "rowspan") > 1)
    let cells = ()
    for row in rows {
      for cell in row { cells.push(table.cell(colspan: span-of(cell, "colspan"), rowspan: span-of(cell, "rowspan"), [#render(cell, language)])) }
      if not has-tall-cells { cells += ([],) * (width - row.map(cell => span-of(cell, "colspan")).sum(default: 0)) }
    }
    return block({
      set par(justify: false)
      table(columns: width, align: start, ..cells)
    })
  }
  let parts = ()
  for child in if tag in ("ul", "ol") { elements(node) } else { children } { parts.push([#render(child, language)]) }
  let body = if tag == "ul" { list(..parts) } else if tag == "ol" { enum(start: calc.max(0, int(attributes.at("start", default: "1"))), ..parts) } else { parts.sum(default: []) }
  if tag in ("h3", "h4", "h5", "h6") {
    body = heading(level: int(tag.at(1)) - 1, if children.all(it => type(it) == str) { translated(plain-text(node), language) } else { body })
  }
  if tag == "th" { body = strong(body) }
  if tag in ("code", "tt", "kbd", "samp") { body = text(font: "DejaVu Sans Mono", size: 0.8em, body) }
  if tag == "a" and attributes.href.contains(":") { body = link(attributes.href, body) }
  if class in classes { body = classes.at(class)(body) }
  if tag in decorations { decorations.at(tag)(body) } else { body }
}

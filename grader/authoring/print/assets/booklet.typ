// This file lays out booklet.json: a title page if the booklet has a title, and then each problem from a new page on.

#import "statement.typ": render, translated

#let booklet = json("booklet.json")
#let has-title = booklet.title != ""

// Chinese, Japanese and Korean share characters that each of them draws in its own way, so the language chooses the font.
#let fonts-for(language) = {
  let regions = (ja: "JP", ko: "KR", zh-tw: "TC", zh-hk: "TC", zh-hant: "TC")
  let region = regions.at(language, default: regions.at(language.split("-").first(), default: "SC"))
  let scripts = ("Devanagari", "Bengali", "Tamil", "Thai", "Georgian", "Armenian", "Hebrew").map(it => "Noto Serif " + it)
  ("Libertinus Serif", "Noto Serif CJK " + region, "Noto Sans CJK " + region, "Noto Naskh Arabic", ..scripts)
}

#let in-language(language, body) = {
  let code = language.split("-").first()
  set text(font: fonts-for(language), lang: if code.match(regex("^[a-z]{2,3}$")) == none { "en" } else { code })
  show raw: set text(font: ("DejaVu Sans Mono", ..fonts-for(language)))
  body
}

#let name-of(problem) = if problem.name != "" { problem.name } else { render(problem.tree.children.first(), problem.language) }

#let title-of(problem) = {
  if problem.label != "" [#translated("Problem", problem.language) #problem.label. ]
  name-of(problem)
}

#let limits-of(problem) = {
  let limits = (("Time limit", problem.time), ("Memory limit", problem.memory), ("Input file", problem.input), ("Output file", problem.output))
  let shown = limits.filter(it => it.last() != "")
  block(width: 100%, stroke: (y: 0.5pt), inset: (y: 0.6em), below: 1.2em, grid(
    columns: (1fr, 1fr),
    row-gutter: 0.6em,
    ..shown.map(((label, value)) => [#translated(label, problem.language): #box(text(dir: ltr, value))]),
  ))
}

#let title-page(language) = page(header: none, footer: none, {
  v(1fr)
  align(center, text(size: 28pt, strong(booklet.title)))
  align(center, text(size: 14pt, booklet.date))
  v(2cm)
  align(center, table(
    columns: 4,
    align: start,
    stroke: (x: none),
    inset: (x: 0.9em, y: 0.6em),
    [],
    ..("Problem", "Time limit", "Memory limit").map(it => strong(translated(it, language))),
    ..booklet.problems.map(it => (strong(it.label), in-language(it.language, name-of(it)), text(dir: ltr, it.time), text(dir: ltr, it.memory))).flatten(),
  ))
  v(2fr)
})

#set document(title: if has-title { booklet.title } else { [#name-of(booklet.problems.first())] })
#set page(paper: "a4", margin: 2.5cm, numbering: "1", header: align(center, text(size: 9pt, booklet.title)))
#set text(size: 11pt, font: fonts-for(booklet.problems.first().language))
#set par(justify: true)
#set list(indent: 0.8em)
#set enum(indent: 0.8em)
#set table(stroke: 0.5pt + luma(120))
#show heading: set block(above: 1.3em, below: 0.8em)
#show heading.where(level: 1): set text(size: 20pt)
#show math.equation: set text(dir: ltr)
#show raw: set text(size: 1.05em)

#if has-title {
  let language = booklet.problems.first().language
  in-language(language, title-page(language))
}

#for problem in booklet.problems {
  if "pdf" in problem {
    for number in range(1, problem.pdf.pages + 1) {
      page(margin: 0pt, header: none, footer: none, {
        // The hidden heading gives the problem a bookmark.
        if number == 1 { place(hide(heading(title-of(problem)))) }
        image(problem.pdf.file, page: number, width: 100%, height: 100%, fit: "contain")
        if number == 1 { place(top + right, dx: -0.8cm, dy: 0.8cm, box(fill: white, stroke: 1pt, inset: 0.4em, text(size: 18pt, strong(problem.label)))) }
      })
    }
    continue
  }
  pagebreak(weak: true)
  in-language(problem.language, {
    heading(title-of(problem))
    limits-of(problem)
    for child in problem.tree.children.slice(1) { render(child, problem.language) }
  })
}

// What worksheets, tests and their keys share. All content comes as data.

#import "prose.typ": fitted, prose

#let data = json(bytes(sys.inputs.document))
#let is-key = "teacher" in data
#let accent = rgb("#4a3ab0") // dark enough for a grey photocopy
#let tint = rgb("#f1effb")
#let quiet = luma(75)
#let rule = 0.4pt + luma(165)
#let pixel = if is-key { 0.45pt } else { 0.53pt }
#let picture-width = 362 * pixel
#let kinds = (predict: "Predict", calculate: "Work it out", reach: "Your turn", pencil: "With a pencil")

#let footer(words) = text(8.5pt, quiet, grid(columns: (1fr, auto), gutter: 1em, data.title, words))

#let handout(edition, body) = {
  set document(title: data.title + ": " + edition)
  set text(font: "Libertinus Serif", size: if is-key { 9.5pt } else { 10.5pt }, lang: "en")
  set par(leading: 0.5em, spacing: 0.7em)
  set page(paper: if data.paper == "letter" { "us-letter" } else { "a4" }, margin: (x: 15mm, top: 13mm, bottom: 17mm))
  set table(stroke: rule, inset: (x: 6pt, y: 3.5pt))
  show regex("\\(−?[\\d.]+, −?[\\d.]+\\)"): box // a point stays on one line
  show heading: title => block(above: 1.3em, below: 0.6em, sticky: true, grid(
    columns: (auto, 1fr), gutter: 8pt, align: horizon,
    text(14pt, accent, title.body), line(length: 100%, stroke: 1.2pt + accent),
  ))
  body
}

// Pieces

#let tag(words) = text(7pt, accent, weight: "bold", tracking: 0.06em, upper(words))

#let blank(width) = box(width: width, stroke: (bottom: rule), outset: (bottom: 2pt))

#let writing-lines(count, lead: none) = block(above: 0pt, for place in range(count) {
  block(width: 100%, height: 7mm, spacing: 0pt, inset: (bottom: 2.5pt), stroke: (bottom: rule),
    if place == 0 { align(bottom, text(8.5pt, quiet, lead)) })
})

#let answer(body) = block(width: 100%, fill: tint, inset: 5pt, radius: 3pt, body)

#let tick-box(ticked) = box(width: 7pt, height: 7pt, radius: 1.5pt, stroke: 0.6pt, fill: if ticked { accent })

// A longer link has more modules, and each must stay large enough for a phone.
#let qr(code) = link(code.url, image(bytes(code.svg), format: "svg", width: calc.max(15mm, code.modules * 0.42mm)))

// A long link breaks between any two characters, with no hyphen that could be typed by mistake.
#let typed(url) = link(url, text(font: "DejaVu Sans Mono", 8.5pt, url.clusters().map(box).join()))

#let size-of(svg, side) = float(svg.match(regex(side + "=\"([\d.]+)\"")).captures.first())

#let panels(picture, pixel: pixel) = for panel in picture.panels {
  if panel.title != "" { block(below: 2pt, text(8pt, quiet, panel.title)) }
  block(spacing: 3pt, fitted(image(bytes(panel.svg), format: "svg", width: size-of(panel.svg, "width") * pixel)))
}

#let readouts(picture) = if picture.readouts.len() > 0 {
  block(above: 3pt, text(8.5pt, picture.readouts.map(((value, label)) => box[*#value* #text(quiet, label)]).join(h(1em, weak: true))))
}

#let filled-in(given) = table(
  columns: (1fr,) * given.header.len(), align: center + horizon, inset: (x: 2pt, y: if is-key { 3pt } else { 5.5pt }),
  fill: (_, row) => if row == 0 { tint },
  ..given.header.map(name => text(0.9em, strong(name))), ..given.rows.flatten(),
)

// A table to read from. Its columns are as wide as their words need.
#let titled(given, room: 3pt) = {
  block(below: 3pt, text(0.9em, quiet, given.title))
  block(above: 0pt, table(
    columns: given.header.len(), align: center + horizon, inset: (x: 5pt, y: room), fill: (_, row) => if row == 0 { tint },
    ..given.header.map(name => text(0.9em, strong(name))), ..given.rows.flatten(),
  ))
}

// Tasks

#let number = counter("task")
#let numbered(shown) = box(width: 13pt, outset: (y: 3.6pt), radius: 6.5pt, fill: accent, align(center, text(8.8pt, white, weight: "bold", shown)))
#let badge = { number.step(); numbered(context number.display()); h(5pt) }

#let options(task, lettered: false) = for (place, option) in task.options.enumerate() {
  let right = is-key and task.teacher.right == place
  block(spacing: 0.7em, grid(columns: (13pt, 1fr), tick-box(right), {
    if lettered { strong(numbering("a", place + 1)); h(0.6em) }
    if right { strong(prose(option)) } else { prose(option) }
    if is-key { h(0.6em); text(0.92em, quiet, emph(prose(task.teacher.replies.at(place)))) }
  }))
}

#let blanks(task, width: 28mm) = par(leading: 4mm, task.blanks.map(((label, unit)) => box[
  *#if label == "" [Answer] else { label }* #blank(width) #unit
]).join(h(4mm, weak: true)))

#let room-to-answer(task) = {
  if task.kind == "calculate" {
    writing-lines(2, lead: [Your working])
    block(above: 5mm, blanks(task))
  } else if task.kind == "pencil" {
    writing-lines(if task.picture.panels.len() > 0 { 5 } else { 2 })
  } else {
    writing-lines(if task.kind == "reach" { 2 } else { 1 }, lead: if task.kind == "predict" [Why?])
  }
}

#let solution(task) = {
  let solved = task.teacher
  answer({
    prose(solved.why)
    if solved.at("settings", default: "") != "" { text(0.92em, quiet)[One way in the app. #solved.settings] }
  })
  for (slip, reply) in solved.at("slips", default: ()) { block(spacing: 0.5em, text(0.92em, quiet)[If #slip: _#prose(reply)_]) }
}

// In a test's key, `given` is the question's own picture, which the solution's picture may not include.
#let task(task, given: none) = {
  let picture = if is-key { task.teacher.picture } else { task.picture }
  let drawing = task.at("drawing", default: "")
  let shown = if picture.panels.len() > 0 { panels(picture); readouts(picture) }
    else if drawing != "" { image(bytes(drawing), format: "svg", height: 220 * pixel) }
    else if picture.table != none { filled-in(picture.table) }
  if given != none and given != picture {
    shown = { panels(given); if given.table != none { titled(given.table) }; shown }
  }
  let words = {
    v(2pt)
    grid(columns: (1fr, auto), column-gutter: if "code" in task { 4mm } else { 0mm }, {
      block(below: 0.75em, {
        badge
        if "title" in task { text(1.08em, strong(prose(task.title))); h(7pt); if given == none { box(tag(kinds.at(task.kind))) } }
        else { text(1.08em, strong(kinds.pencil)) }
      })
      prose(task.question)
    }, if "code" in task { pad(bottom: 1mm, qr(task.code)) })
    if task.kind == "predict" { options(task, lettered: given != none) }
    if is-key { solution(task) } else { room-to-answer(task) }
  }
  block(breakable: false, above: 3mm, inset: (bottom: 4mm), if shown == none { words } else {
    let width = if (picture, given).all(each => each == none or each.table == none) { picture-width } else { 1fr }
    grid(columns: (width, 1fr), column-gutter: 5mm, align(center, shown), words)
  })
}

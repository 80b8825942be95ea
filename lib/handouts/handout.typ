// The layout of the worksheet and the answer key. All content comes as data, from sheets.py and tasks.py.

#import "prose.typ": fitted, prose

#let data = json(bytes(sys.inputs.document))
#let is-key = "teacher" in data
#let edition = (if is-key { "Answer key" } else { "Worksheet" }) + if data.short { " (short)" }
#let accent = rgb("#4a3ab0") // dark enough for a grey photocopy
#let tint = rgb("#f1effb")
#let quiet = luma(75)
#let rule = 0.4pt + luma(165)
#let pixel = if is-key { 0.45pt } else { 0.53pt }
#let picture-width = 362 * pixel
#let terms-on-a-page = 70
#let kinds = (predict: "Predict", calculate: "Work it out", reach: "Your turn", pencil: "With a pencil")

#set document(title: data.title + ": " + edition)
#set text(font: "Libertinus Serif", size: if is-key { 9.5pt } else { 10.5pt }, lang: "en")
#set par(leading: 0.5em, spacing: 0.7em)
#set page(
  paper: if data.paper == "letter" { "us-letter" } else { "a4" },
  margin: (x: 15mm, top: 13mm, bottom: 17mm),
  footer: context text(8.5pt, quiet, grid(
    columns: (1fr, auto), gutter: 1em,
    data.title, [#edition, variant #data.variant · Boundary Lab · #counter(page).display("1 of 1", both: true)],
  )),
)
#set table(stroke: rule, inset: (x: 6pt, y: 3.5pt))
#show regex("\\(−?[\\d.]+, −?[\\d.]+\\)"): box // a point stays on one line
#show heading: title => block(above: 1.3em, below: 0.6em, sticky: true, grid(
  columns: (auto, 1fr), gutter: 8pt, align: horizon,
  text(14pt, accent, title.body), line(length: 100%, stroke: 1.2pt + accent),
))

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

#let panels(picture) = for panel in picture.panels {
  let pixels = float(panel.svg.match(regex("width=\"([\d.]+)\"")).captures.first())
  if panel.title != "" { block(below: 2pt, text(8pt, quiet, panel.title)) }
  block(spacing: 3pt, fitted(image(bytes(panel.svg), format: "svg", width: pixels * pixel)))
}

#let readouts(picture) = if picture.readouts.len() > 0 {
  block(above: 3pt, text(8.5pt, picture.readouts.map(((value, label)) => box[*#value* #text(quiet, label)]).join(h(1em, weak: true))))
}

#let filled-in(given) = table(
  columns: (1fr,) * given.header.len(), align: center + horizon, inset: (x: 2pt, y: if is-key { 3pt } else { 5.5pt }),
  fill: (_, row) => if row == 0 { tint },
  ..given.header.map(name => text(0.9em, strong(name))), ..given.rows.flatten(),
)

// Tasks

#let number = counter("task")
#let badge = {
  number.step()
  box(width: 13pt, outset: (y: 3.6pt), radius: 6.5pt, fill: accent,
    align(center, text(8.8pt, white, weight: "bold", context number.display())))
  h(5pt)
}

#let options(task) = for (place, option) in task.options.enumerate() {
  let right = is-key and task.teacher.right == place
  block(spacing: 0.7em, grid(columns: (13pt, 1fr), tick-box(right), {
    if right { strong(prose(option)) } else { prose(option) }
    if is-key { h(0.6em); text(0.92em, quiet, emph(prose(task.teacher.replies.at(place)))) }
  }))
}

#let room-to-answer(task) = {
  if task.kind == "calculate" {
    writing-lines(2, lead: [Your working])
    block(above: 5mm)[*Answer* #blank(28mm) #task.unit]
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

#let task(task) = {
  let picture = if is-key { task.teacher.picture } else { task.picture }
  let drawing = task.at("drawing", default: "")
  let shown = if picture.panels.len() > 0 { panels(picture); readouts(picture) }
    else if drawing != "" { image(bytes(drawing), format: "svg", height: 220 * pixel) }
    else if picture.table != none { filled-in(picture.table) }
  let words = {
    v(2pt)
    grid(columns: (1fr, auto), column-gutter: if "code" in task { 4mm } else { 0mm }, {
      block(below: 0.75em, {
        badge
        if "title" in task { text(1.08em, strong(prose(task.title))); h(7pt); box(tag(kinds.at(task.kind))) }
        else { text(1.08em, strong(kinds.pencil)) }
      })
      prose(task.question)
    }, if "code" in task { pad(bottom: 1mm, qr(task.code)) })
    if task.kind == "predict" { options(task) }
    if is-key { solution(task) } else { room-to-answer(task) }
  }
  block(breakable: false, above: 3mm, inset: (bottom: 4mm), if shown == none { words } else {
    let width = if picture.table == none { picture-width } else { 1fr }
    grid(columns: (width, 1fr), column-gutter: 5mm, align(center, shown), words)
  })
}

// Sections

#let notes(run) = block(sticky: true, width: 100%, inset: (left: 7pt, y: 2pt), stroke: (left: 1.5pt + accent), {
  let notes = run.teacher
  [*#notes.minutes minutes.* #prose(notes.objective)]
  if notes.show.len() > 0 [*What to show.* #prose(notes.show)]
  if notes.misconceptions.len() > 0 [*What to expect.* #prose(notes.misconceptions)]
  if notes.others.len() > 0 { par[*Only in the app:* #notes.others.map(((title, answer)) => [#prose(title) #text(quiet)[(#prose(answer))]]).join[ · ]] }
})

#let opening = {
  block(below: 1em, grid(
    columns: (1fr, auto), gutter: 1em, align: bottom,
    text(20pt, strong(data.title)), if is-key { text(14pt, accent, strong(edition)) } else [Name #blank(48mm)],
  ))
  if is-key {
    let half = calc.ceil(data.teacher.timetable.len() / 2)
    par[*#data.teacher.minutes minutes.* This key matches variant #data.variant. Its pictures show each card after the answer. \
      Learners open #typed(data.link)]
    grid(columns: (1fr, 1fr), gutter: 8mm, ..data.teacher.timetable.chunks(half).map(rows => table(
      columns: (auto, 1fr, auto), align: (right, left, right), stroke: (x: none, y: rule),
      ..rows.map(((start, name, minutes)) => (strong(start), name, text(quiet)[#minutes min])).flatten(),
    )))
  } else {
    par(text(9.5pt, quiet)[Answer on paper first. If you have a phone, scan the question's code, give your answer there
      and watch what happens. \ On a computer, open #typed(data.link)])
  }
}

#let quiz = {
  heading[Closing quiz]
  block(sticky: true, below: 3.5mm)[Each of these claims is a common mistake. Say what is wrong with it.]
  for item in data.quiz {
    block(breakable: false, above: 3.5mm, {
      block[#badge#prose(item.claim) #h(4pt) #box(tag(item.lesson))]
      if is-key { answer(prose(item.teacher)) } else { writing-lines(2) }
    })
  }
}

#let reference = {
  set text(9pt)
  if data.formulas.len() > 0 {
    block(breakable: false, above: 1.5em, {
      heading[Formulas]
      show math.equation: math.display
      show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
      grid(
        columns: (auto, 1fr, auto, 1fr), column-gutter: 8pt, row-gutter: 9pt, align: horizon,
        ..data.formulas.map(((name, formula)) => (strong(prose(name)), fitted(box(prose(formula))))).flatten(),
      )
    })
  }
  block(breakable: data.terms.len() > terms-on-a-page, above: 1.5em, {
    if data.terms.len() > 0 {
      heading[Glossary]
      set par(leading: 0.4em)
      grid(columns: (1fr,) * 3, gutter: 5mm, ..data.terms.chunks(calc.ceil(data.terms.len() / 3)).map(terms => {
        for (name, meaning) in terms { block(spacing: 0.75em)[*#name:* #prose(meaning)] }
      }))
    }
    block(above: 1em, text(7.5pt, quiet)[*Data.* #data.credits])
  })
}

#opening
#for run in data.runs {
  if is-key or run.tasks.len() > 0 { heading(run.title) }
  if is-key { notes(run) } else if run.tasks.len() > 0 and run.idea.len() > 0 { block(sticky: true, below: 4mm, prose(run.idea)) }
  for each in run.tasks {
    task(each)
    if each != data.runs.last().tasks.at(-1, default: none) { v(1fr) } // what a page has left over is shared out
  }
}
#if data.quiz.len() > 0 { block(breakable: is-key, above: 1.3em, quiz) }
#reference
#v(100fr)

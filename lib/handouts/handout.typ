// The layout of the worksheet and the answer key. All content comes as data, from sheets.py.

#import "mathml.typ": mathml

#let data = json(bytes(sys.inputs.document))
#let is-key = "teacher" in data
#let edition = if is-key { "Answer key" } else { "Worksheet" }
#let quiet = luma(70)
#let rule = 0.5pt + luma(150)
#let figure-pixel = if is-key { 0.62pt } else { 0.7pt }

#set document(title: data.title + ": " + edition)
#set text(font: "Libertinus Serif", size: if is-key { 10pt } else { 11pt }, lang: "en")
#set par(leading: 0.55em, spacing: 0.9em)
#set page(
  paper: if data.paper == "letter" { "us-letter" } else { "a4" },
  margin: (x: 17mm, top: 20mm, bottom: 17mm),
  header: text(9pt, quiet, grid(
    columns: (1fr, auto), gutter: 1em, align: bottom, data.title, [#edition, variant #data.variant],
  )),
  footer: context text(9pt, quiet)[Boundary Lab #h(1fr) #counter(page).display("1 of 1", both: true)],
)
#set table(stroke: rule, inset: (x: 7pt, y: 4pt))
#show regex("\\(−?[\\d.]+, −?[\\d.]+\\)"): box // a point stays on one line
#show heading.where(level: 1): set text(17pt)
#show heading.where(level: 2): set text(12pt)
#show heading.where(level: 2): set block(above: 1.1em, below: 0.6em)

// Prose

// Shrinks what would be too wide.
#let fitted(body) = layout(room => {
  let width = measure(body).width
  if width <= room.width { body } else { scale(room.width / width * 100%, reflow: true, box(width: width, body)) }
})

#let formula(node) = math.equation(mathml(node), block: true)

#let prose(nodes) = for node in nodes {
  let kind = node.kind
  let children = node.at("children", default: ())
  if kind == "math_inline" { box(math.equation(mathml(node))) }
  else if kind == "math_block" { block(width: 100%, align(center, fitted(formula(node)))) }
  else if kind == "paragraph" { prose(children); parbreak() }
  else if kind == "strong" { strong(prose(children)) }
  else if kind == "em" { emph(prose(children)) }
  else if kind == "softbreak" { [ ] }
  else if kind == "hardbreak" { linebreak() }
  else if kind in ("code_inline", "fence") { raw(node.text) }
  else if kind == "bullet_list" { list(..children.map(item => prose((item,)))) }
  else if kind == "ordered_list" { enum(..children.map(item => prose((item,)))) }
  else if kind == "table" {
    let rows = children.map(section => section.children).join()
    let cells = rows.map(row => row.children.map(cell => prose((cell,))))
    block(breakable: false, table(
      columns: cells.first().len(), align: right, ..cells.first().map(strong), ..cells.slice(1).flatten(),
    ))
  }
  else if "children" in node { prose(children) }
  else { node.text }
}

// Pieces

#let writing-lines(count) = block(above: 0pt, for _ in range(count) {
  block(width: 100%, height: 7.5mm, spacing: 0pt, stroke: (bottom: rule))
})

#let answer(body) = block(width: 100%, inset: (left: 8pt, y: 2pt), stroke: (left: 2pt + quiet), body)

#let picture(drawn) = block(breakable: false, {
  let pixels = float(drawn.svg.match(regex("width=\"([\d.]+)\"")).captures.first())
  block(below: 4pt, text(9.5pt, strong(drawn.title)))
  fitted(image(bytes(drawn.svg), format: "svg", width: pixels * figure-pixel))
})

#let code(scene) = link(scene.url, image(bytes(scene.code), format: "svg", width: 25mm))

// A long link breaks between any two characters, with no hyphen that could be typed by mistake.
#let typed(scene) = link(scene.url, text(font: "DejaVu Sans Mono", 8.5pt, scene.url.clusters().map(box).join()))

#let filled-in(given) = {
  block(below: 4pt, text(9.5pt, strong(given.title)))
  table(
    columns: (1fr,) * given.header.len(), align: horizon, inset: (y: if is-key { 4pt } else { 9pt }),
    ..given.header.map(strong), ..given.rows.flatten(),
  )
}

#let numbered(number, body) = block(breakable: false, above: 1.1em, grid(
  columns: (1.6em, 1fr), strong[#number.], body,
))

#let sheet-title(title) = {
  pagebreak(weak: true)
  grid(
    columns: (1fr, auto), gutter: 1em, align: bottom,
    heading(title), if not is-key [Name #box(width: 42mm, stroke: (bottom: rule))],
  )
}

// Sheets

#let challenge(task) = {
  let solved = task.at("teacher", default: (:))
  let predict = task.options.len() > 0
  let asked = {
    strong(if predict [Predict, then try it. ] else [Reach the goal. ])
    prose(task.question)
    for (place, option) in task.options.enumerate() {
      let right = solved.at("right", default: none) == place
      let mark = box(width: 8pt, height: 8pt, baseline: 1pt, stroke: 0.6pt, fill: if right { black })
      box(inset: (right: 1.4em, y: 1.5pt))[#mark #h(2pt) #prose(option)]
      [ ]
    }
    if task.link != none { parbreak(); [Start from #typed(task.link)] }
  }
  if task.link == none { asked } else { grid(columns: (1fr, auto), gutter: 6pt, asked, code(task.link)) }
  if is-key {
    answer({
      if predict [*#prose(task.options.at(solved.right)).* ] else [*One solution.* #solved.settings #parbreak()]
      prose(solved.why)
      set text(9.5pt, quiet)
      if solved.readouts != "" [The app then shows: #solved.readouts. ]
      if not predict [_Hint to give:_ #prose(solved.hint)]
    })
  } else {
    block(above: 0pt, width: 100%, {
      place(top, dy: 4.2mm, text(9pt, quiet, if predict [Why?] else [Your settings, and how you found them:]))
      writing-lines(3)
    })
  }
}

#let pencil(task) = block(breakable: false, above: 1.3em, {
  heading(level: 2)[With a pencil]
  let given = if is-key { task.teacher.aid } else { task.aid }
  let drawing = given != none and "svg" in given
  let working = {
    prose(task.question)
    if given != none and not drawing { filled-in(given) }
    if is-key { answer(prose(task.teacher.answer)) } else { writing-lines(if drawing { 6 } else { 4 }) }
  }
  if drawing { grid(columns: (1fr, 1fr), gutter: 14pt, working, picture(given)) } else { working }
})

#let teachers-notes(sheet) = block(breakable: false, above: 1.3em, width: 100%, stroke: rule, inset: 9pt, {
  let notes = sheet.teacher
  heading(level: 2)[Teacher's notes · #sheet.title]
  [*Goal.* #prose(sheet.objective)]
  [*Time: #notes.minutes minutes.* #notes.stages.map(((stage, minutes)) => [#stage: #minutes.]).join[ ]]
  parbreak()
  [*What to show.* #prose(notes.show)]
  [*Misconceptions to expect.* #prose(notes.misconceptions)]
  [*A common mistake.* #prose(notes.mistake)]
})

#let lesson(sheet) = {
  sheet-title(sheet.title)
  block(text(12pt, emph(prose(sheet.question))))
  prose(sheet.idea)
  if sheet.figures.len() > 0 {
    let across = if sheet.figures.len() == 4 { 2 } else { sheet.figures.len() }
    block(above: 1.3em, grid(columns: (1fr,) * across, gutter: 8pt, align: center, ..sheet.figures.map(picture)))
  }
  if is-key { answer(text(9.5pt)[#sheet.teacher.caption \ #sheet.teacher.readouts]) }
  block(breakable: false, grid(
    columns: (auto, 1fr), gutter: 6pt, align: horizon,
    code(sheet.link), [*Open this scene:* #typed(sheet.link) #parbreak() #prose(sheet.guide)],
  ))
  if sheet.kind == "lesson" {
    heading(level: 2)[The mathematics]
    prose(sheet.mathematics)
    if sheet.challenges.len() > 0 { heading(level: 2)[Challenges] }
    for (place, task) in sheet.challenges.enumerate() { numbered(place + 1, challenge(task)) }
    pencil(sheet.pencil)
  } else if not is-key {
    heading(level: 2)[What did you see?]
    writing-lines(4)
  }
  if sheet.rest.len() > 0 {
    block(above: 1.4em, text(9.5pt, quiet)[
      *More in the app,* on this lesson's page: #sheet.rest.join[ · ]
    ])
  }
  if is-key { teachers-notes(sheet) }
}

#let quiz(sheet) = {
  sheet-title(sheet.title)
  [Each of these claims is a common mistake. Say what is wrong with it. Work without a computer.]
  if is-key [ *Time: #sheet.teacher.minutes minutes.*]
  for (place, item) in sheet.claims.enumerate() {
    numbered(place + 1, {
      block(prose(item.claim))
      if is-key { answer(prose(item.teacher)) } else { writing-lines(3) }
    })
  }
}

#let timetable(plan) = {
  sheet-title[Timetable: #plan.minutes minutes]
  table(
    columns: (auto, 1fr, auto), align: (right, left, right),
    ..([Start], [What], [Minutes]).map(strong), ..plan.timetable.flatten(),
  )
  [This key matches variant #data.variant of the worksheet. Answers have a bar beside them.
    Each lesson ends with your notes.]
}

// Set in the largest type at which it fits on one page.
#let reference(content) = {
  pagebreak(weak: true)
  let whole(size) = {
    set text(size)
    set par(spacing: 0.6em)
    heading[Formulas]
    for lesson in content.formulas {
      block(width: 100%, inset: (top: 0.5em), above: 0.5em, below: 0pt, stroke: (top: rule), grid(
        columns: (11em, 1fr), gutter: 1em, align: horizon,
        strong(lesson.title),
        par(leading: 0.7em, lesson.blocks.map(node => box(fitted(formula(node)))).join(h(2.5em, weak: true))),
      ))
    }
    heading[Glossary]
    let half = calc.ceil(content.terms.len() / 2)
    grid(columns: (1fr, 1fr), gutter: 1.5em, ..content.terms.chunks(calc.max(half, 1)).map(terms => {
      for term in terms { block(prose(term)) }
    }))
    block(above: 1.2em, text(0.85em, quiet)[*Data.* #data.credits])
  }
  layout(room => {
    let fits(size) = measure(whole(size), width: room.width).height <= room.height
    let sizes = (10pt, 9pt, 8.5pt, 8pt, 7.5pt, 7pt)
    let size = sizes.find(fits)
    whole(if size == none { sizes.last() } else { size })
  })
}

#if is-key { timetable(data.teacher) }
#for sheet in data.sheets { if sheet.kind == "quiz" { quiz(sheet) } else { lesson(sheet) } }
#reference(data.reference)

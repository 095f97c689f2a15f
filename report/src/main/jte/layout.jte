@import dev.schism.checker.Verdict
@import gg.jte.Content
@param Verdict verdict
@param String title
@param String headline
@param String styles
@param Content content
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline' data:">
  <link rel="icon" href="data:,">
  <title>${verdict.label()}: ${title} · Schism</title>
  <style>$unsafe{styles}</style>
</head>
<body>
<header>
  @template.badge(verdict = verdict)
  <div>
    <h1>${title}</h1>
    <p id="headline">${headline}</p>
  </div>
</header>
<main>
${content}
</main>
</body>
</html>

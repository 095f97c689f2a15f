@import dev.schism.checker.Verdict
@param Verdict verdict
<span class="badge ${verdict.label()}">${verdict.label()}</span>

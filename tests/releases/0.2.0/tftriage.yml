dry_run: false
opt_out_label: no-bot
component: demo
trackers: {nutanix: nutanix/terraform-provider-nutanix}
also_search: []
linked_logs: true
issue_labeler: .github/labeler.yml
issue_labeler_include_title: true
writes_per_hour: 300
commands: {enabled: true, disabled: [unlabel]}
history: {sync: true, changelogs: [CHANGELOG.md]}
announce_releases: {enabled: true, max_issues: 10}
reply: {max_matches: 2, related: false, ask_for_missing: true, changelog: false}
labels:
  crash: kind/crash
  bad_release: bad-release
  triage: needs-triage
  remove_on_reply: [waiting-response]
  rules:
    - {label: v/1.x, versions: {demo: 1.x}, panic: true}
    - {label: service/router, resources: [demo_router*], component: demo}
cutoffs: {duplicate: 0.85, related: 0.6}
judge: false
source: false
lock: {enabled: true, days: 45}
messages:
  greeting: Thank you.
  missing: Please add {missing}.

title: A router without a name crashes on create
issue: acme/terraform-provider-demo#900
component: demo
fixed_in: [1.10, "2.0.1"]
introduced_in: 1.1.0
match:
  panic: nil pointer dereference
  frames: [widget.expandRouter, widget.resourceRouterCreate]
  resources: demo_router
workaround: |
  Set `name`.
sources:
  - https://example.com/changelog
sample: |
  Crash
  panic: runtime error: invalid memory address or nil pointer dereference

  goroutine 7 [running]:
  github.com/acme/terraform-provider-demo/internal/widget.expandRouter(0x0)
  github.com/acme/terraform-provider-demo/internal/widget.resourceRouterCreate(0xc0001)

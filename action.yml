name: tftriage
description: Recognise the bug behind a Terraform issue, and say what to do about it
branding:
  icon: search
  color: purple

inputs:
  token:
    description: The token to read and write issues with.
    default: ${{ github.token }}
  semantic:
    description: Whether to rank by meaning too, with an embedding model that runs in the job.
    default: "true"
  issue:
    description: An issue to triage, whatever the event. A manual run's input `issue` does the same.
    default: ""
  board:
    description: A file to write the crash board to, in scheduled runs and manual ones without an issue.
    default: ""
  backlog:
    description: A file to list the open issues that look fixed or repeated in, in the same runs.
    default: ""
  judge-url:
    description: The base address of a Chat Completions API, whose model rules on the best matches. Issues' text is sent to it.
    default: ""
  judge-model:
    description: The name of that model.
    default: ""
  judge-key:
    description: That API's key, from a secret, if it needs one.
    default: ""

outputs:
  issue:
    description: The number of the issue that the run was about, or empty.
    value: ${{ steps.run.outputs.issue }}
  verdict:
    description: The best match's verdict, `duplicate` or `related`, or empty.
    value: ${{ steps.run.outputs.verdict }}
  match:
    description: The best match, as owner/name#12, or empty.
    value: ${{ steps.run.outputs.match }}
  advice:
    description: For the best match, `upgrade`, `regression`, `unfixed` or `unknown`, or empty.
    value: ${{ steps.run.outputs.advice }}
  matches:
    description: A JSON list of the matches that have a verdict.
    value: ${{ steps.run.outputs.matches }}

# Inputs reach the scripts through `env` alone, and the event through its file.
# Actions are named by commit, as an organisation can require that of nested ones too.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@ece7cb06caefa5fff74198d8649806c4678c61a1 # v6.3.0
      with:
        python-version: "3.12"
        update-environment: false

    - id: plan
      name: Name the caches
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        SEMANTIC: ${{ inputs.semantic }}
      run: |
        case "$SEMANTIC" in
          true | false) ;;
          *) echo "::error::The input semantic must be true or false."; exit 2 ;;
        esac
        # Without update-environment, nothing tells the loader where this Python's library is.
        export LD_LIBRARY_PATH="${PYTHON%/*/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        cd "$GITHUB_ACTION_PATH"
        # What is installed fits only this Python, at this path, on this C library.
        digest=$({
          "$PYTHON" -I -c 'import platform, sys; print(sys.executable, sys.version, platform.libc_ver())'
          cat action.yml requirements/*.txt bot/embedding.py
        } | sha256sum | cut -c 1-16)
        {
          echo "libraries=$LD_LIBRARY_PATH"
          echo "home=$RUNNER_TEMP/tftriage"
          echo "downloads=tftriage-downloads-$RUNNER_OS-$RUNNER_ARCH-$SEMANTIC-$digest-$(date -u +%Y%m)"
          echo "index=tftriage-index-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT"
          echo "source=tftriage-source-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT"
        } >> "$GITHUB_OUTPUT"

    - id: downloads
      name: Restore the packages and the model
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.plan.outputs.home }}/downloads
        key: ${{ steps.plan.outputs.downloads }}

    - name: Restore the index
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.plan.outputs.home }}/index.db
        key: ${{ steps.plan.outputs.index }}
        restore-keys: tftriage-index-

    # In a cache of its own: adding a path to the index's would lose the saved index.
    - name: Restore the clone
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.plan.outputs.home }}/index.db.source
        key: ${{ steps.plan.outputs.source }}
        restore-keys: tftriage-source-

    - name: Install the pinned packages
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        SEMANTIC: ${{ inputs.semantic }}
        VENV: ${{ steps.plan.outputs.home }}/downloads/venv
        LD_LIBRARY_PATH: ${{ steps.plan.outputs.libraries }}
      run: |
        install() {
          [ ! -e "$VENV/has-$1" ] || return 0
          "$VENV/bin/python" -I -m pip install --quiet --disable-pip-version-check --no-cache-dir \
            --no-deps --only-binary :all: --requirement "$GITHUB_ACTION_PATH/requirements/$1.txt" \
            && touch "$VENV/has-$1"
        }
        [ -e "$VENV/has-base" ] || "$PYTHON" -I -m venv --clear "$VENV"
        install base
        if [ "$SEMANTIC" = true ] && ! install semantic; then
          echo "::warning::The embedding model's packages did not install. Going on without them."
        fi
        # tftriage runs from where it lies, so nothing is built, and the cache holds none of its code.
        for packages in "$VENV"/lib/python*/site-packages; do
          echo "$GITHUB_ACTION_PATH" > "$packages/tftriage.pth"
        done

    - id: run
      name: Triage
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        ISSUE: ${{ inputs.issue }}
        TFTRIAGE_SEMANTIC: ${{ inputs.semantic }}
        TFTRIAGE_JUDGE_URL: ${{ inputs.judge-url || env.TFTRIAGE_JUDGE_URL }}
        TFTRIAGE_JUDGE_MODEL: ${{ inputs.judge-model || env.TFTRIAGE_JUDGE_MODEL }}
        TFTRIAGE_JUDGE_KEY: ${{ inputs.judge-key || env.TFTRIAGE_JUDGE_KEY }}
        VENV: ${{ steps.plan.outputs.home }}/downloads/venv
        LD_LIBRARY_PATH: ${{ steps.plan.outputs.libraries }}
        DATABASE_URL: sqlite:///${{ steps.plan.outputs.home }}/index.db
        HF_HUB_CACHE: ${{ steps.plan.outputs.home }}/downloads/model
        HF_HUB_DISABLE_PROGRESS_BARS: "1"
      run: |
        "$VENV/bin/python" -I -m bot action --issue "$ISSUE"

    - name: Write the crash board
      if: ${{ inputs.board != '' && steps.run.outputs.save-index == 'true' }}
      shell: bash
      env:
        BOARD: ${{ inputs.board }}
        VENV: ${{ steps.plan.outputs.home }}/downloads/venv
        LD_LIBRARY_PATH: ${{ steps.plan.outputs.libraries }}
        DATABASE_URL: sqlite:///${{ steps.plan.outputs.home }}/index.db
      run: |
        "$VENV/bin/python" -I -m bot board "$GITHUB_REPOSITORY" --out "$BOARD"

    # Only scheduled and manual runs save, also after a failure: their progress is kept.
    - name: Save the index
      if: ${{ !cancelled() && steps.run.outputs.save-index == 'true' }}
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.plan.outputs.home }}/index.db
        key: ${{ steps.plan.outputs.index }}

    - name: Write the backlog
      if: ${{ inputs.backlog != '' && steps.run.outputs.save-index == 'true' }}
      shell: bash
      env:
        BACKLOG: ${{ inputs.backlog }}
        VENV: ${{ steps.plan.outputs.home }}/downloads/venv
        LD_LIBRARY_PATH: ${{ steps.plan.outputs.libraries }}
        DATABASE_URL: sqlite:///${{ steps.plan.outputs.home }}/index.db
      run: |
        "$VENV/bin/python" -I -m bot backlog "$GITHUB_REPOSITORY" --out "$BACKLOG"

    - name: Save the clone
      if: ${{ !cancelled() && steps.run.outputs.save-source == 'true' }}
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.plan.outputs.home }}/index.db.source
        key: ${{ steps.plan.outputs.source }}

    - name: Save the packages and the model
      if: ${{ !cancelled() && steps.run.outputs.save-index == 'true' && steps.downloads.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.plan.outputs.home }}/downloads
        key: ${{ steps.plan.outputs.downloads }}

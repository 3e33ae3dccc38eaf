- id: GHA-001
  category: config
  severity: high
  confidence: high
  applies_to: [github-actions]
  title: Text from an outsider is pasted into a script
  description: >-
    The expression is replaced before the script runs, so a crafted title, comment or branch name runs as code, with the
    job's token and secrets.
  remediation: 'Pass the value through `env`, and read it in the script as a quoted variable: `"$TITLE"`.'
  references: [CWE-78]
  structured:
    path:
      - '@step.run.@untrusted'
      - '@step.with.script|inlineScript|run|cmd|command|commands.@untrusted'
  examples:
    fires:
      - |
        on:
          issues:
        jobs:
          build:
            steps:
              - run: echo "${{ github.event.issue.title }}"
      - |
        on: [workflow_call]
        jobs:
          build:
            steps:
              - run: echo "${{ github.event.pull_request.title }}"
      - |
        on: pull_request_target
        jobs:
          build:
            steps:
              - env:
                  BRANCH: ${{ github.head_ref }}
                run: git checkout ${{ env.BRANCH }}
      - |
        on: push
        jobs:
          build:
            steps:
              - uses: actions/github-script@v7
                with:
                  script: log('${{ github.event.commits[0].message }}')
    quiet:
      - |
        on: issues
        jobs:
          build:
            steps:
              - env:
                  TITLE: ${{ github.event.issue.title }}
                run: echo "$TITLE"
      - |
        on: issues
        jobs:
          build:
            steps:
              - run: echo ${{ contains(github.event.issue.title, 'bug') && 'bug' || 'other' }}
      - |
        on: issues
        jobs:
          build:
            steps:
              - run: echo ${{ needs.test.result }} ${{ github.event.pull_request.number }}
      - |
        on: [push, pull_request]
        jobs:
          build:
            steps:
              - run: echo "${{ github.head_ref }} ${{ github.event.workflow_run.head_branch }}"

- id: GHA-002
  category: config
  severity: medium
  confidence: medium
  applies_to: [github-actions]
  title: An input or a ref name is pasted into a script
  description: >-
    The expression is replaced before the script runs, so whoever supplies the input or names the branch or tag can run
    code in the job.
  remediation: Pass the value through `env`, and read it in the script as a quoted variable.
  references: [CWE-78]
  structured:
    path:
      - '@step.run.@input'
      - '@step.with.script|inlineScript|run|cmd|command|commands.@input'
  examples:
    fires:
      - |
        on:
          workflow_dispatch:
            inputs:
              version:
                type: string
        jobs:
          build:
            steps:
              - run: make ${{ inputs.version }}
    quiet:
      - |
        on:
          workflow_dispatch:
            inputs:
              clean:
                type: boolean
        jobs:
          build:
            steps:
              - run: make CLEAN=${{ inputs.clean }}

- id: GHA-003
  category: config
  severity: high
  confidence: high
  applies_to: [github-actions]
  title: Privileged workflow checks out a pull request's code
  description: >-
    The workflow has secrets and a write token even for a fork, and any build step then runs the fork's code with them.
  remediation: Build under `pull_request`, or remove the `ref` that points at the pull request's head.
  references: [CWE-829]
  structured:
    path: jobs.*[not environment and not if ~ /head\.repo\.full_name ==|head_repository\.full_name ==|author_association|label|merged|event == 'push'/].steps[$.@trigger == pull_request_target|workflow_run|issue_comment]
    when: (with.ref|repository ~ /pull_request\.(head|merge_commit)|head_ref|workflow_run\.head_|refs\/pull\// and uses == actions/checkout@*) or run ~ /gh pr checkout|git fetch .*pull\//
  examples:
    fires:
      - |
        on: pull_request_target
        jobs:
          build:
            steps:
              - uses: actions/checkout@v4
                with:
                  ref: ${{ github.event.pull_request.head.sha }}
      - |
        on: pull_request_target
        jobs:
          build:
            if: ${{ !github.event.pull_request.draft }}
            steps:
              - run: gh pr checkout 1
    quiet:
      - |
        on: pull_request_target
        jobs:
          build:
            steps:
              - uses: actions/checkout@v4
      - |
        on: push
        jobs:
          build:
            steps:
              - uses: actions/checkout@v4
                with:
                  ref: ${{ github.event.pull_request.head.sha }}

- id: GHA-004
  category: config
  severity: low
  confidence: medium
  applies_to: [github-actions]
  title: Outsiders can start a privileged workflow
  description: >-
    A pull request from a fork starts this workflow with secrets and a write token, so every step must treat the event
    and its artifacts as hostile.
  remediation: Use `pull_request` under `on` where the workflow needs no secrets.
  references: [CWE-250]
  structured:
    path: '@trigger'
    when: . == pull_request_target|workflow_run
  examples:
    fires:
      - |
        on: pull_request_target
        jobs:
          build:
            steps:
              - run: make
    quiet:
      - |
        on: [push, pull_request]
        jobs:
          build:
            steps:
              - run: make

- id: GHA-005
  category: config
  severity: medium
  confidence: medium
  applies_to: [github-actions]
  title: Privileged workflow writes computed text to its environment
  description: If an outsider shapes the text, a line such as LD_PRELOAD or BASH_ENV runs their code in later steps.
  remediation: Write the value to `GITHUB_OUTPUT` instead of `GITHUB_ENV` or `GITHUB_PATH`.
  references: [CWE-15]
  structured:
    path: >-
      @step[$.@trigger == pull_request_target|workflow_run|issue_comment|issues or env.*.@untrusted|@unprivileged or ($.runs and
      env.*.@input)]
    when: run ~ /(\$[({A-Za-z]|\bcat\s).*>>\s*"?\$\{?(env:)?GITHUB_(ENV|PATH)/
  examples:
    fires:
      - |
        on: pull_request_target
        jobs:
          build:
            steps:
              - run: echo "PR=$(cat pr.txt)" >> "$GITHUB_ENV"
    quiet:
      - |
        on: pull_request_target
        jobs:
          build:
            steps:
              - run: echo "MODE=release" >> "$GITHUB_ENV"

- id: GHA-006
  category: config
  severity: high
  confidence: high
  applies_to: [github-actions]
  title: Workflow turns the unsafe commands back on
  description: Any step that prints untrusted text can then set environment variables and the path.
  remediation: Remove `ACTIONS_ALLOW_UNSECURE_COMMANDS`, and write to `GITHUB_ENV` instead.
  references: [CWE-77]
  structured:
    path: '**.env'
    when: ACTIONS_ALLOW_UNSECURE_COMMANDS == true
  examples:
    fires:
      - |
        on: push
        jobs:
          build:
            steps:
              - run: make
                env:
                  ACTIONS_ALLOW_UNSECURE_COMMANDS: true
    quiet:
      - |
        on: push
        jobs:
          build:
            steps:
              - run: make
                env:
                  ACTIONS_ALLOW_UNSECURE_COMMANDS: false

- id: GHA-007
  category: config
  severity: medium
  confidence: high
  applies_to: [github-actions]
  title: Condition trusts the last actor to be a bot
  description: An outsider can make the bot the last actor on a pull request that holds their own code.
  remediation: Test `github.event.pull_request.user.login` in `if`, not `github.actor`.
  references: [CWE-290]
  structured:
    path:
      - jobs.*.if
      - '@step.if'
    when: . ~ /(?i)github\.(triggering_)?actor\s*==\s*'[^']*\[bot\]'/ and $.@trigger == pull_request_target|workflow_run
  examples:
    fires:
      - |
        on: pull_request_target
        jobs:
          build:
            steps:
              - if: github.actor == 'dependabot[bot]'
                run: gh pr merge
    quiet:
      - |
        on: pull_request_target
        jobs:
          build:
            steps:
              - if: github.actor != 'dependabot[bot]'
                run: make

- id: GHA-008
  category: config
  severity: medium
  confidence: high
  applies_to: [github-actions]
  title: Condition is always true
  description: Text outside the braces, even a final line break, makes the condition a string, and any such string passes.
  remediation: Write the whole `if` without `${{ }}`.
  references: [CWE-571]
  structured:
    path:
      - jobs.*.if
      - '@step.if'
    when: . ~ /\}\}(\s*[^\s]|\n)|\S\s*\$\{\{/
  examples:
    fires:
      - |
        on: push
        jobs:
          build:
            steps:
              - if: ${{ github.ref }} == 'refs/heads/main'
                run: make deploy
    quiet:
      - |
        on: push
        jobs:
          build:
            steps:
              - if: ${{ github.ref == 'refs/heads/main' }}
                run: make deploy

- id: GHA-009
  category: config
  severity: medium
  confidence: high
  applies_to: [github-actions]
  title: Condition tests for part of a string, not for a member of a list
  description: Any branch or user whose name is a part of the string passes.
  remediation: >-
    Give `contains` a list: `contains(fromJSON('["a", "b"]'), value)`.
  references: [CWE-697]
  structured:
    path:
      - jobs.*.if
      - '@step.if'
    when: . ~ /contains\(\s*'[^']*'\s*,\s*(github\.(ref|head_ref|base_ref|actor|triggering_actor)|env\.|inputs\.)/
  examples:
    fires:
      - |
        on: push
        jobs:
          build:
            steps:
              - if: contains('refs/heads/main refs/heads/next', github.ref)
                run: make deploy
    quiet:
      - |
        on: push
        jobs:
          build:
            steps:
              - if: contains(github.ref, 'release')
                run: make deploy

- id: GHA-024
  category: config
  severity: medium
  confidence: medium
  applies_to: [github-actions]
  title: Text from an outsider is pasted into a script of an unprivileged job
  description: >-
    None of the workflow's triggers gives an outsider both this text and the job's secrets. The script can still be
    broken by a title or a branch name, and one more trigger makes it a way in.
  remediation: 'Pass the value through `env`, and read it in the script as a quoted variable: `"$TITLE"`.'
  references: [CWE-78]
  structured:
    path:
      - '@step.run.@unprivileged'
      - '@step.with.script|inlineScript|run|cmd|command|commands.@unprivileged'
  examples:
    fires:
      - |
        on: pull_request
        jobs:
          build:
            steps:
              - run: git checkout ${{ github.head_ref }}
      - |
        on: push
        jobs:
          build:
            steps:
              - run: echo "${{ github.event.issue.title }}"
    quiet:
      - |
        on: pull_request
        jobs:
          build:
            steps:
              - run: git checkout "$GITHUB_HEAD_REF"

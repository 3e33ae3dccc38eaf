package cli

import (
	"github.com/spf13/cobra"

	"secaudit/internal/escape"
	"secaudit/internal/finding"
	"secaudit/internal/report"
)

func newRoutes() *cobra.Command {
	var format textOrJSON
	cmd := &cobra.Command{
		Use:     "routes [PATH]",
		Short:   "List the entry points, with their guards, inputs and sinks",
		Example: "  secaudit routes\n  secaudit routes services/api --format json",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := format.check(); err != nil {
				return err
			}
			outcome, err := scanFor(cmd, finding.Code, paths...)
			if err != nil {
				return err
			}
			if routes := outcome.Document.Routes; format == "json" {
				err = printJSON(cmd.OutOrStdout(), append([]finding.Route{}, routes...))
			} else {
				err = report.WriteRoutes(cmd.OutOrStdout(), routes)
			}
			if err != nil {
				return err
			}
			for _, gap := range outcome.Document.Gaps {
				switch gap.Kind {
				case finding.Failed:
					cmd.PrintErrln(escape.Line("Not examined: " + gap.Path + ": " + gap.Reason))
					err = exitIncomplete
				case finding.Partial:
					cmd.PrintErrln(escape.Line("Routes may be missing: " + gap.Path + ": " + gap.Reason))
				case finding.Excluded:
				}
			}
			return err
		},
	}
	format.define(cmd)
	return cmd
}

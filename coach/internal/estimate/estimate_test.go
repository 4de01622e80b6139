package estimate

import "testing"

func TestWordsChangeAtTheDocumentedLeads(t *testing.T) {
	for lead, want := range map[int]string{
		74: "equal", 75: "better", 199: "better", 200: "winning", 499: "winning", 500: "won",
		-74: "equal", -75: "worse", -200: "losing", -500: "hopeless",
	} {
		if got := Words[Band(lead)]; got != want {
			t.Errorf("%d is %q, want %q", lead, got, want)
		}
	}
}

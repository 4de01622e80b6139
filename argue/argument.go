package argue

// Argument is a conclusion with the reasons for it: a fact, or a crown rule
// and an Argument for each premise. It stays valid after the next Reason.
type Argument struct {
	// Conclusion is the literal, written without spaces.
	Conclusion string `json:"conclusion"`
	// Rule is the crown rule's name, or "" for a fact.
	Rule string `json:"rule,omitempty"`
	// Text is the rule's sentence with its slots filled. Where there is none,
	// it is made from the conclusion and the premises.
	Text     string      `json:"text,omitempty"`
	Premises []*Argument `json:"premises,omitzero"`
	// Checks are the body's comparisons and aggregates. An aggregate's
	// Premises are what it counted.
	Checks []*Argument `json:"checks,omitempty"`
	// Defeats are the conflicting arguments that this one overrules.
	Defeats []*Argument `json:"defeats,omitzero"`
	// Repeated marks a premise that is unfolded earlier in the same tree.
	Repeated bool `json:"repeated,omitempty"`

	// Name, Negated and Args are the Conclusion in parts.
	Name    string  `json:"-"`
	Negated bool    `json:"-"`
	Args    []Value `json:"-"`
	// Crown is nil for a fact.
	Crown *Rule `json:"-"`
}

// Explain returns the argument of the highest rule that gives a literal its
// status, or nil if the literal is Unsupported.
func (r *Reasoner) Explain(l Literal) *Argument { return nil }

// Argument returns the argument that an instance crowns, whatever its status.
func (r *Reasoner) Argument(in Instance) *Argument { return nil }

// Failure tells why a literal is not accepted.
type Failure struct {
	Conclusion string `json:"conclusion"`
	Status     Status `json:"-"`
	// Text says it all in a sentence.
	Text string `json:"text"`

	// Argument is the best one for a Defeated or Undecided literal. By defeats
	// it or ties with it, and is nil if the trouble is an undecided premise.
	Argument *Argument `json:"argument,omitempty"`
	By       *Argument `json:"by,omitempty"`

	// Rule names the rule that came nearest to giving an Unsupported literal,
	// if any rule has such a head. Held are its premises that hold, and Failed
	// is the first that does not, with its unbound variables left in.
	Rule   string      `json:"rule,omitempty"`
	Held   []*Argument `json:"held,omitempty"`
	Failed *Argument   `json:"failed,omitempty"`
	// Because explains that premise in turn, where rules conclude it.
	Because *Failure `json:"because,omitempty"`
}

// WhyNot tells why a literal is not accepted, or returns nil if it is.
func (r *Reasoner) WhyNot(l Literal) *Failure { return nil }

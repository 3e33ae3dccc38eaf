package php

import (
	"strings"
	"testing"

	"secaudit/internal/target"
)

func TestLower(t *testing.T) {
	front := FrontEnd()
	for source, want := range map[string]string{
		`$x = "a $b[c] {$d->e}\n";`:                       `(assign $x (concat "a " (index $b "c") " " $d.e "\n"))`,
		`$x .= 'a\'' . $b . $c;`:                          `(assign $x (concat $x (concat "a'" $b $c)))`,
		"`ls $a`;":                                        `(call shell_exec (concat "ls " $a))`,
		`list(, $a, , $b) = $c;`:                          `(assign (list _ $a _ $b) $c)`,
		`$a[] = [1, 'k' => 2];`:                           `(assign (index $a _) (object (pair 0 1) (pair "k" 2)))`,
		`MySQL_Query(a: 1, ...$b);`:                       `(call mysql_query (keyword $a 1) (spread $b))`,
		`echo $a, $b, $c;`:                                `(call echo $a $b $c)`,
		`?><?= $a, $b ?>`:                                 `(call echo $a $b)`,
		`?><?= $a ?>`:                                     `(call echo $a)`,
		`isset($a, $b[$k]);`:                              `(and (binary != $a null) (call array_key_exists $k $b))`,
		`f() or die;`:                                     `(or (call f) (call exit))`,
		`(int) $a;`:                                       `(cast $a (import php.number))`,
		`if ($a): b(); else: c(); endif;`:                 `(if $a (block (call b)) (block (call c)))`,
		`foreach ($a as $k => &$v) break;`:                `(each $v $a (block (break) (assign (index $a (opaque)) $v)) $k)`,
		`require 'a.php';`:                                `(include "a.php")`,
		`use A\B as C; C\D::e();`:                         `(call (import A/B).D.e)`,
		`namespace A; new B;`:                             `(call (import A).B)`,
		`use function A\F as g; g();`:                     `(call (import A).f)`,
		`array_map('A::b', $c);`:                          `(call array_map (import .).A.b $c)`,
		`view('a')->withUser($b);`:                        `(call view "a" (object (pair "user" $b)))`,
		`function f($a, ...$b) { yield $a; }`:             `(function f[$a $b] (return (collect (block (yield $a)))))`,
		`class A { function __construct(private $b) {} }`: `(class A (function __construct[$b] (block (assign $this.b $b))))`,
	} {
		file, err := front.Lower(t.Context(), &target.File{Path: "a.php", Text: "<?php " + source})
		if err != nil {
			t.Fatal(err)
		}
		if got := file.Print(file.Top.Body.Kid(0)); got != want || file.Damaged {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestLowerBlade(t *testing.T) {
	front := FrontEnd()
	for source, want := range map[string]string{
		`{!! $a !!} @{{ $b }} {{-- {{ $c }} --}} a@if.example`: `(block (call (import template).raw $a))`,
		`<a href="{{ $a }}" title="{{ $b }}">`:                 `(block (call (import template).link $a) (call (import template).escaped $b))`,
		`@if (f(')')) @php $a = 1; @endphp`:                    `(block (if (call f ")") (block (assign $a 1)) _))`,
		`@auth @else @endauth @endforeach`:                     `(block)`,
	} {
		file, err := front.Lower(t.Context(), &target.File{Path: "resources/views/a/b.blade.php", Text: source})
		if err != nil {
			t.Fatal(err)
		}
		view := file.Templates[0]
		if got := file.Print(view.Body.Kid(1)); got != want || file.Damaged || view.Name != "a.b" {
			t.Errorf("%s in %s\n got %s\nwant %s", source, view.Name, got, want)
		}
	}
}

func TestLowerFragment(t *testing.T) {
	front := FrontEnd()
	for source, want := range map[string]string{
		"  f($a);":                              `(call f $a)`,
		"public function f() { g(); }":          `(class Fragment (function f[] (block (call g))))`,
		"<b><?php f(); ?></b>":                  `(call f)`,
		"class A { function f() { self::X; } }": `(class A (function f[] (block (class A).X)))`,
	} {
		file, err := front.Lower(t.Context(), &target.File{Path: "a.php", Text: source, Fragment: true})
		if err != nil {
			t.Fatal(err)
		}
		if got := file.Print(file.Top.Body.Kid(0)); got != want || file.Damaged {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestValidFormsThatTheGrammarRefuses(t *testing.T) {
	file, err := FrontEnd().Lower(t.Context(), &target.File{Path: "a.php", Text: "<?php use A\\{B, C,}; class D { function __construct(readonly public E $e) {} }\n" +
		"echo 'See ' . self; f(self::A, self); $a = (int) match (1) { 1 => 2 };"})
	if err != nil || file.Damaged {
		t.Fatalf("taken for damaged: %v", err)
	}
}

func TestRefusesDeepNesting(t *testing.T) {
	source := &target.File{Path: "a.php", Text: "<?php $x = " + strings.Repeat("(", 200_000) + "1" + strings.Repeat(")", 200_000) + ";"}
	if _, err := FrontEnd().Lower(t.Context(), source); err == nil || !strings.Contains(err.Error(), "nested") {
		t.Fatalf("got %v", err)
	}
}

func FuzzLower(f *testing.F) {
	f.Add(`<?php namespace A; use B\{C, D as E}; /** @Route("/a", methods={"GET"}) */ #[F(g: 1)] class H extends I { use J; /** @var K */ public $l = [1];
		function __construct(private int &$m) { $this->middleware('n')->only(['o']); static $p = 1; $$m = "$p[q] ${r}"; list(, $s) = func_get_args(); } }`)
	f.Add(`<?php Route::controller(A::class)->group(['namespace' => 'B'], function () use (&$c) { Route::get('d', ['uses' => 'E@f']);
		Route::resource('g.h', 'I')->only('show'); $r->validate(['j' => 'int']); view('k')->with('l', $m); extract($c); });
		register_rest_route('n', 'o', [['methods' => 'GET', 'callback' => [$this, 'p']]]); switch (1) { case 2: while (3) continue 2; } ?><a href=<?= $q++ ?>>`)
	f.Add(`@if ($a) {{ $b }} @elseif ($c) <x-d.e :f-g="$h"> @else {!! $i !!} @endif @include('j', ['k' => 1]) @php $l = 1 @endphp @@`)
	front := FrontEnd()
	f.Fuzz(func(t *testing.T, source string) {
		for _, name := range []string{"a.php", "a.blade.php", "lang/a.php", "config/security.yaml"} {
			if file, err := front.Lower(t.Context(), target.NewFile(name, []byte(source))); err == nil && file != nil && file.Print(file.Top.Body) == "" {
				t.Fatal("no top level")
			}
		}
	})
}

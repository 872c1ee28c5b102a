//! Access rules in Prolog over the host's own data.

use std::collections::HashMap;

use grevy::{Context, Engine, Result, Term};

const RULES: &str = "
:- dynamic role/1.

may(read, _) :- role(_).
may(write, Document) :- owner(Document, Owner), user(Owner).
may(_, _) :- role(admin).
";

struct Request {
    user: &'static str,
}

fn main() -> Result<()> {
    let owners = HashMap::from([("plan".to_owned(), "ann"), ("budget".to_owned(), "bo")]);
    let mut engine = Engine::new();
    engine.register("owner", move |document: String| owners.get(&document).copied())?;
    engine.register("user", |context: &mut Context| context.data::<Request>().map(|request| request.user))?;
    engine.consult_str(RULES)?;

    let check = engine.prepare("may(Action, Document)")?;
    for (user, role, document) in
        [("ann", "staff", "plan"), ("ann", "staff", "budget"), ("cy", "admin", "budget")]
    {
        let query = engine.run(&check).bind("Action", "write").bind("Document", document);
        let allowed =
            query.data(Request { user }).assume(Term::compound("role", [role.into()])).succeeds()?;
        println!("{user} {} write the {document}", if allowed { "may" } else { "may not" });
    }
    Ok(())
}
